// One device: its state, who had it when, what it read, and how that is corrected.

import { h, refill, toast } from "../../kit/dom.js";
import { button } from "../../kit/forms.js";
import { exact, UNIT } from "../../kit/levels.js";
import { card, keepFresh, loaded, notice } from "../../kit/parts.js";
import { addressOf, lastAddressOf } from "../../kit/place.js";
import { since } from "../../kit/times.js";
import { askToRevoke, keyRow } from "../parts/keys.js";
import { shortList } from "../parts/lists.js";
import { momentInWords } from "../parts/moments.js";
import { actionsCard, backLink, facts, personLink, recordPage, tabbed } from "../parts/pages.js";
import { confirmPlan, typedConfirmation } from "../parts/previews.js";
import { managesAll } from "../parts/words.js";
import { calibrationsCard } from "./calibrations.js";
import { askToHandOver } from "./handovers.js";
import { askToImport } from "./importing.js";
import { importsCard } from "./imports.js";
import { lossesInWords } from "./moves.js";
import { readingsOf } from "./readings.js";
import { askToEditDevice, showDeviceKey } from "./register.js";
import { batteryInWords, stateBadges } from "./states.js";
import { stretchesOf, zoneOf } from "./wearings.js";
import { timelineCard } from "./timeline.js";

const REFRESH_MS = 30_000;

export function deviceScreen(session, deviceId) {
  const { api, signal } = session;
  const load = () => api.get(`/devices/${deviceId}`);
  const summary = h("div.summary");
  const refreshSummary = () => load().then((device) => refill(summary, factsOf(device)), console.warn);

  async function contentOf(device, reload) {
    const stretches = await stretchesOf(api, deviceId);
    const zone = zoneOf(stretches);
    const action = (label, ask, look) =>
      button(label, () => ask(session, device).then(reload), { look, "data-focus": label });
    refill(summary, factsOf(device));
    const sections = tabbed(session, {
      Wearers: (tab) => timelineCard(tab, device, stretches, zone, reload),
      Readings: (tab) => readingsOf(tab, device, zone),
      Imports: (tab) => importsCard(tab, device, stretches, refreshSummary),
      Calibration: (tab) => calibrationsCard(tab, device, zone),
      Details: (tab) => detailsOf(tab, device, refreshSummary),
    });
    return {
      actions: session.may("field_worker") && [
        action("Edit", askToEditDevice),
        action("Import", askToImport),
        action("Hand over", askToHandOver, "primary"),
      ],
      content: [summary, sections],
    };
  }

  keepFresh(refreshSummary, REFRESH_MS, signal);
  return recordPage({ noun: "Device", back: backLink("devices", "Devices"), load, contentOf });
}

const factsOf = (device) => [
  facts(
    ["Status", stateBadges(device)],
    ["Worn by", device.user_id ? personLink(device.user_id, device.user_name) : "Nobody"],
    ["Last reading", device.last_seen_at ? since(device.last_seen_at) : "Never"],
    ["Battery", batteryInWords(device)],
  ),
  device.held_until &&
    notice(
      "warning",
      "A wearer of this device erased themselves. If someone else had it by then, record that handover before ",
      `${momentInWords(device.held_until)}, when the last readings are deleted.`,
    ),
];

function detailsOf(session, device, onChange) {
  const record = actionsCard(
    "Record",
    h("a.beside", { href: addressOf("audit", null, { device_id: device.id }) }, "Changes"),
    facts(
      ["Sensor", device.sensor ?? "Unknown"],
      ["DevEUI or serial number", device.external_id],
      ["One reading stands for", device.interval_s && `${device.interval_s} s`],
      ["Reports", device.ceiling && `${exact(device.floor ?? 0)} to ${exact(device.ceiling)} ${UNIT}`],
      ["Last upload", device.last_upload_at && momentInWords(device.last_upload_at)],
      ["Registered", momentInWords(device.created_at)],
    ),
    device.last_fault && notice("warning", `Its last problem, ${since(device.last_fault_at)}: ${device.last_fault}`),
  );
  const deletion = card(
    "Deletion",
    h("p.hint", "To retire it and keep its readings, hand it back and revoke its keys instead."),
    h(
      "div.actions",
      button("Delete this device", () => askToDelete(session, device), { look: "danger" }),
    ),
  );
  return h("div.columns", record, h("div.stack", keysCard(session, device, onChange), managesAll(session) && deletion));
}

function keysCard({ api, may }, device, onChange) {
  const changed = () => Promise.all([list.reload(), onChange()]);
  const revoke = (key) =>
    askToRevoke(api, key, h("p", "Readings that the device sends with it are refused from then on.")).then(changed);
  const list = loaded(async () => {
    const keys = await api.all("/keys", { device_id: device.id });
    const rows = keys.map((key) => keyRow(key, { revoke: may("manager") && (() => revoke(key)) }));
    return rows.length ? shortList(rows) : h("p.hint", "It has no key, so it cannot upload by itself.");
  });
  const issue = async () => showDeviceKey("Its new key", await api.post(`/devices/${device.id}/keys`)).then(changed);
  return actionsCard("Keys", may("manager") && button("Issue a key", issue, { look: "quiet" }), list);
}

async function askToDelete({ api }, device) {
  const send = (query) => api.delete(`/devices/${device.id}`, { delete_history: true, ...query });
  const content = [
    h("p", "The device, its keys and all that it measured are deleted for good."),
    lossesInWords(await send({ dry_run: true })),
    typedConfirmation("delete"),
  ];
  if (!(await confirmPlan(`Delete ${device.name}?`, { content, action: "Delete for good", carryOut: send }))) return;
  location.replace(lastAddressOf("devices"));
  toast(`${device.name} is deleted.`);
}
