// Correct a period by the filter that was worn beside the sensor.

import { figure } from "../../coordinator/devices/evidence.js";
import { followJob } from "../../coordinator/parts/jobs.js";
import { askWithPreview } from "../../coordinator/parts/previews.js";
import { h, toast } from "../../kit/dom.js";
import { field, input } from "../../kit/forms.js";
import { exact, UNIT } from "../../kit/levels.js";
import { notice } from "../../kit/parts.js";

const LITRES_IN_M3 = 1000;

/** Resolves with a true value once the period's minutes have been worked out again. */
export async function askToWeigh(session, period) {
  const number = (name) => input(name, { type: "number", step: "any", min: 0.001 });

  function planOf({ pm25, mass_ug: mass, litres }) {
    if (pm25 ? mass || litres : !(mass && litres))
      throw new Error("Give either the filter’s level, or both its gain and the air drawn.");
    const volume = litres / LITRES_IN_M3;
    const weighing = pm25 ? { pm25: Number(pm25) } : { mass_ug: Number(mass), volume_m3: volume };
    return {
      content: notice(
        "unknown",
        `The mean of this period goes from ${exact(period.mean)} to ${exact(Number(pm25) || mass / volume)} ${UNIT}, and its peaks keep their shape. The raw readings stay, and the device’s Calibration tab can return to an earlier version.`,
      ),
      action: "Correct it",
      carryOut: () => session.api.post(`/periods/${period.id}/weighing`, weighing),
    };
  }

  const corrected = await askWithPreview("Correct by a filter", {
    fields: [
      field(`The filter’s level, in ${UNIT}`, number("pm25")),
      h("p.hint", "Or what it is worked out from:"),
      h(
        "div.pair",
        field("Gain less the blank, in µg", number("mass_ug")),
        field("Air drawn, in litres", number("litres")),
      ),
    ],
    planOf,
  });
  if (!corrected) return false;
  toast(`The raw readings of this period are being multiplied by ${figure(corrected.factor)}.`);
  return Promise.all(corrected.calibrations.map(({ job }) => followJob(session, job)));
}
