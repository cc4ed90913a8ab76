// The sensors: who has each, and whether it reports.

import { h, refill } from "../kit/dom.js";
import { button, tell } from "../kit/forms.js";
import { icon } from "../kit/icons.js";
import { count, percent } from "../kit/levels.js";
import { badge, empty, figures, header, loaded, notice, searchBox, table } from "../kit/parts.js";
import { MINUTE, since } from "../kit/times.js";
import { STALE_AFTER_MINUTES } from "../wearer/freshness.js";
import { askToImport } from "./imports.js";
import { keyList } from "./pairing.js";
import { askToHandOver, askToRegister, showKey } from "./registration.js";

const MOST_SHOWN = 200;

export function devicesScreen({ api }) {
  let search = "";
  let draw;
  const list = loaded(async () => {
    const [devices, users] = await Promise.all([api.all("/devices"), api.all("/users")]);
    if (!devices.length) return empty("No devices yet", "Register a sensor to get the key that it uploads with.");
    const names = new Map(users.map((user) => [user.id, user.name]));
    const matches = (device) =>
      [device.name, device.external_id, names.get(device.user_id)].some((text) => text?.toLowerCase().includes(search));
    const rowOf = (device) => {
      const action = (label, work) =>
        button(label, () => work().then(list.reload), {
          look: "quiet",
          "aria-label": `${label}: ${device.name}`,
          "data-place": `${label} ${device.id}`,
        });
      return [
        [device.name, h("small", [device.sensor, device.external_id].filter(Boolean).join(" · "))],
        h("div.badges", badge(...stateOf(device))),
        device.user_id
          ? h("a", { href: `#/people/${device.user_id}` }, names.get(device.user_id))
          : h("small", "Nobody"),
        device.last_upload_at ? since(device.last_upload_at) : h("small", "Never"),
        h(
          "div.actions",
          action("Hand over", () => askToHandOver(api, device, users)),
          action("Import", () => askToImport(api, device)),
          action("Details", () => showDetails(api, device)),
        ),
      ];
    };
    const found = h("div.stack");
    draw = () => {
      const matching = devices.filter(matches);
      const shown = matching.slice(0, MOST_SHOWN);
      const rows =
        shown.length > 0 && table(["Device", "Status", "Worn by", "Last upload", "Actions"], shown.map(rowOf));
      refill(found, rows, h("p.hint", `${shown.length} of ${count(devices.length, "device")}.`));
    };
    draw();
    return found;
  });
  const find = searchBox("Find a device or its wearer", (text) => {
    search = text.toLowerCase();
    draw?.();
  });
  const register = async () => askToRegister(api, await api.all("/users")).then(list.reload);
  return [
    header("Devices", button([icon("add"), "Register"], register, { look: "primary" })),
    h("section.card", find, list),
  ];
}

function stateOf({ last_upload_at: uploaded, last_fault_at: faulted }) {
  if (faulted && !(Date.parse(uploaded) > Date.parse(faulted))) return ["caution", "Unusable messages"];
  if (!uploaded) return ["unknown", "Never seen"];
  return Date.now() - Date.parse(uploaded) > STALE_AFTER_MINUTES * MINUTE
    ? ["caution", "Silent"]
    : ["good", "Uploading"];
}

async function showDetails(api, device) {
  const keys = keyList(api, { device_id: device.id }, "It has no key.");
  const issue = async () => showKey("Its new key", await api.post(`/devices/${device.id}/keys`)).then(keys.reload);
  const health = await api.get(`/devices/${device.id}/health`);
  const calibrations = health.calibrations.map(({ method }) => method).join(", ");
  await tell(
    device.name,
    figures(
      ["Last reading", health.last_seen_at ? since(health.last_seen_at) : "Never"],
      [`Last ${health.hours} h`, percent(health.coverage), "measured"],
      ["Calibration", calibrations || "–"],
    ),
    health.flags.map(({ detail }) => notice("warning", detail)),
    health.last_fault &&
      notice("warning", `A message gave no reading, ${since(health.last_fault_at)}: ${health.last_fault}`),
    h("div.row", h("h3", "Keys"), button("Issue a key", issue, { look: "quiet" })),
    keys,
  );
}
