// Register a device, or change what is known about it.

import { h } from "../../kit/dom.js";
import { ask, copyable, field, input, select } from "../../kit/forms.js";
import { UNIT } from "../../kit/levels.js";
import { BROWSER_ZONE } from "../../kit/times.js";
import { showKey } from "../parts/keys.js";
import { momentField, typedMoment, zoneInWords } from "../parts/moments.js";
import { personPicker } from "../parts/pickers.js";

const SENSORS = [
  ["", "Another, or unknown"],
  ["sps30", "Sensirion SPS30"],
  ["plantower", "Plantower"],
];

export async function askToRegister({ api, me }, chosen) {
  let zone;
  const from = h("fieldset", { hidden: true, disabled: true });
  function askFromWhen(wearer) {
    zone = wearer.timezone ?? BROWSER_ZONE;
    const hint = `In ${zoneInWords(zone)}. Readings that it took before then are not theirs.`;
    from.replaceChildren(momentField("Worn from", "since", { moment: Date.now(), zone, hint }));
    from.hidden = from.disabled = false;
  }
  if (chosen) askFromWhen(chosen);

  async function submit({ since, ...values }) {
    await refuseTwin(api, values.name);
    const given = Object.fromEntries(Object.entries(values).filter(([, value]) => value));
    return api.post("/devices", { ...given, since: given.user_id && typedMoment(since, zone) });
  }

  // Staff who are limited to groups would lose sight of a device that nobody has.
  const required = Boolean(me.group_ids);
  const device = await ask("Register a device", {
    fields: [
      field("Name", input("name", { required: true, maxlength: 200 }), "What is written on it."),
      personPicker(api, "Worn by", {
        chosen,
        required,
        onPick: askFromWhen,
        hint: !required && "Empty is nobody yet.",
      }),
      from,
      field("Sensor", select("sensor", SENSORS), "A Plantower gets the US EPA’s correction."),
      field("DevEUI or serial number", input("external_id", { maxlength: 200 }), "Needed only behind a gateway."),
    ],
    action: "Register",
    submit,
  });
  if (device) await showDeviceKey(`${device.name} is registered`, device);
  return device;
}

async function refuseTwin(api, name) {
  const search = name.trim();
  const { items } = await api.get("/devices", { search, limit: 1000 });
  if (items.some((device) => device.name.toLowerCase() === search.toLowerCase())) {
    throw new Error("A device of that name is registered already. To give it to someone else, hand it over.");
  }
}

export const showDeviceKey = (title, { key }) =>
  showKey(
    title,
    "Device key",
    key,
    copyable(
      "Where it posts readings",
      new URL("../readings", location.href).href,
      "If you import its files instead, you need neither.",
    ),
  );

export function askToEditDevice({ api }, device) {
  const sensors = SENSORS.some(([name]) => name === (device.sensor ?? ""))
    ? SENSORS
    : [...SENSORS, [device.sensor, device.sensor]];
  const number = (name, attributes) => input(name, { type: "number", value: device[name], ...attributes });
  return ask("Edit device", {
    fields: [
      field("Name", input("name", { required: true, maxlength: 200, value: device.name })),
      field("Sensor", select("sensor", sensors, device.sensor), "Changing it leaves the calibration as it is."),
      field("DevEUI or serial number", input("external_id", { maxlength: 200, value: device.external_id })),
      field(
        "Seconds that one reading stands for",
        number("interval_s", { min: 1 }),
        "Empty works it out. A change applies to past readings too, and can be changed back.",
      ),
      h(
        "div.pair",
        field(`Lowest, ${UNIT}`, number("floor", { min: 0, step: "any" })),
        field(`Highest, ${UNIT}`, number("ceiling", { min: 1, step: "any" })),
      ),
      h("p.hint", "The least and the most that it can report, so that resting there is told from a fault."),
    ],
    action: "Save",
    async submit(_, changes) {
      if (changes.name && changes.name.trim().toLowerCase() !== device.name.toLowerCase())
        await refuseTwin(api, changes.name);
      return api.patch(
        `/devices/${device.id}`,
        Object.fromEntries(Object.entries(changes).map(([name, value]) => [name, value || null])),
      );
    },
  });
}
