// Register a device, and say who wears it from when.

import { toast } from "../kit/dom.js";
import { ask, copyable, field, input, select, tell } from "../kit/forms.js";
import { BROWSER_ZONE, iso } from "../kit/times.js";

const SENSORS = [
  ["", "Another, or unknown"],
  ["sps30", "Sensirion SPS30"],
  ["plantower", "Plantower (gets the US EPA’s correction)"],
];

function wearerSelect(users, chosen) {
  const sorted = users.toSorted((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
  return select("user_id", [["", "Nobody"], ...sorted.map((user) => [user.id, user.name])], chosen);
}

export async function askToRegister(api, users, wearerId) {
  const device = await ask("Register a device", {
    fields: [
      field("Name", input("name", { required: true, maxlength: 200 })),
      field(
        "Worn by",
        wearerSelect(users, wearerId),
        "Earlier readings count as theirs too. To start later, hand it over.",
      ),
      field("Sensor", select("sensor", SENSORS)),
      field("DevEUI or serial number", input("external_id", { maxlength: 200 }), "Needed only behind a gateway."),
    ],
    action: "Register",
    submit: (values) => api.post("/devices", Object.fromEntries(Object.entries(values).filter(([, value]) => value))),
  });
  if (device) await showKey(`${device.name} is registered`, device);
}

export const showKey = (title, { key }) =>
  tell(
    title,
    copyable("Device key", key, "It is shown this once. The device sends it as “Authorization: Bearer KEY”."),
    copyable("Where it posts readings", new URL("../readings", location.href).href),
  );

export async function askToHandOver(api, device, users) {
  const path = `/devices/${device.id}/assignments`;
  const hint = `Empty means now. Readings follow the time at which they were taken. Times are in ${BROWSER_ZONE}.`;
  const done = await ask(`Hand over ${device.name}`, {
    fields: [
      field("To", wearerSelect(users.filter((user) => user.id !== device.user_id))),
      field("From", input("start", { type: "datetime-local" }), hint),
    ],
    action: "Hand over",
    submit: async ({ user_id, start }) => {
      const moment = iso(start || Date.now());
      if (user_id) return api.post(path, { user_id, start: moment });
      const open = (await api.all(path)).find((assignment) => !assignment.end);
      if (!open) throw new Error("Nobody has this device now. Choose who gets it.");
      return api.patch(`${path}/${open.id}`, { end: moment });
    },
  });
  if (done) toast(done.end ? "The device is back with you." : "The device is handed over.");
}
