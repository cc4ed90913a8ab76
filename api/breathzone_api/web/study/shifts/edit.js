// Add a period, or change one. Its times are typed on its person's clocks.

import { momentField, zoneInWords } from "../../coordinator/parts/moments.js";
import { personPicker } from "../../coordinator/parts/pickers.js";
import { typedStretch } from "../../coordinator/parts/stretches.js";
import { attributesField } from "../../coordinator/people/edit.js";
import { h } from "../../kit/dom.js";
import { ask, field, input } from "../../kit/forms.js";

/** Resolves with the period as it was saved. */
export function askForPeriod({ api }, { period, user }) {
  let zone;
  const zoneHint = h("p.hint");
  function onPick(person) {
    zone = person?.timezone;
    zoneHint.textContent = zone ? `In ${zoneInWords(zone)}.` : "On their own clocks.";
  }
  onPick(user);
  const attributes = attributesField(period?.attributes ?? {});

  async function submit(values, changes) {
    const wanted = {
      user_id: values.user_id,
      ...typedStretch(values, zone),
      label: values.label.trim() || null,
      attributes: attributes.chosen(),
    };
    if (!period) return api.post("/periods", wanted);
    const names = Object.keys(changes);
    // The same clock times are other moments for someone in another zone.
    if (zone !== user.timezone) names.push("start", "end");
    if (JSON.stringify(wanted.attributes) !== JSON.stringify(period.attributes)) {
      names.push("attributes");
      wanted.attributes = attributes.appliedTo((await api.get(`/periods/${period.id}`)).attributes);
    }
    return api.patch(`/periods/${period.id}`, Object.fromEntries(names.map((name) => [name, wanted[name]])));
  }

  return ask(period ? "Edit period" : "Add a shift or period", {
    wide: true,
    fields: [
      h(
        "div.pair.roomy",
        personPicker(api, "Person", { chosen: user, onPick }),
        field(
          "Label",
          input("label", { maxlength: 200, value: period?.label, placeholder: "Such as Early or Visit 1" }),
        ),
        momentField("From", "start", { moment: period?.start, zone }),
        momentField("Until", "end", { moment: period?.end, zone }),
      ),
      zoneHint,
      attributes,
    ],
    action: period ? "Save" : "Add",
    submit,
  });
}
