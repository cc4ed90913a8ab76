// Say who has a device from when, and correct it. Nothing is saved before the readings that it moves have been shown.

import { h, toast } from "../../kit/dom.js";
import { field, zoneSelect } from "../../kit/forms.js";
import { notice } from "../../kit/parts.js";
import { DAY, duration, localTime, MINUTE } from "../../kit/times.js";
import { isPast, momentField, momentInWords, stretchInWords, typedMoment } from "../parts/moments.js";
import { devicePicker, personPicker } from "../parts/pickers.js";
import { askWithPreview, confirmPlan } from "../parts/previews.js";
import { movesInWords, takesFromSomeone } from "./moves.js";
import { startOf, stretchesOf, zoneOf } from "./wearings.js";

const NOBODY = { id: "nobody", name: "Nobody", detail: "It is handed back" };
// Paperwork is often days late. Further off than this, a wrong month or year is likelier.
const SUSPECT_MS = 14 * DAY;

/** `preset` may have the `start`, `end` and `zone` to offer. */
export async function askToHandOver({ api }, device, preset = {}) {
  const stretches = await stretchesOf(api, device.id);
  const times = timeFields({ zone: zoneOf(stretches), ...preset });
  let wearer;
  const onPick = (picked) => {
    wearer = picked;
    if (picked.timezone && !preset.start) times.offerZone(picked.timezone);
  };
  return askAndTell(`Hand over ${device.name}`, {
    fields: [personPicker(api, "To", { extra: [NOBODY], onPick }), times],
    planOf: (values) => handoverPlan(api, device, wearer, values, !preset.start),
  });
}

export function askToGiveDevice({ api }, user) {
  let device;
  const hint = "For one that is not in the list, register it under Details or Devices.";
  return askAndTell(`Give ${user.name} a device`, {
    fields: [
      devicePicker(api, "Device", { hint, onPick: (picked) => (device = picked) }),
      timeFields({ zone: user.timezone }),
    ],
    planOf: (values) => handoverPlan(api, device, user, values, true),
  });
}

function timeFields({ zone, start, end }) {
  const from = momentField("From", "start", { moment: start ?? Date.now(), zone });
  const until = momentField("Until", "end", {
    moment: end,
    zone,
    required: false,
    hint: "Empty is until the next handover.",
  });
  const zones = zoneSelect("zone", zone);
  const element = h("div.stack", h("div.pair.roomy", from, until), field("Time zone of these times", zones));
  const box = from.querySelector("input");
  let isTyped = Boolean(start);
  box.addEventListener("input", () => (isTyped = true));
  // Until a time is typed, the field means now, in whichever zone.
  const keepNow = () => isTyped || (box.value = localTime(Date.now(), zones.value));
  zones.addEventListener("input", keepNow);
  element.offerZone = (offered) => {
    if (isTyped) return;
    if (![...zones.options].some(({ value }) => value === offered)) zones.append(h("option", offered));
    zones.value = offered;
    keepNow();
  };
  return element;
}

async function handoverPlan(api, device, wearer, { start: from, end: until, zone }, checksDate) {
  const start = typedMoment(from, zone);
  if (until && until <= from) throw new Error("“Until” must be after “From”.");
  const next = (await stretchesOf(api, device.id)).find(
    (stretch) => stretch.user_id && startOf(stretch) > Date.parse(start),
  );
  const end = typedMoment(until, zone) ?? next?.start ?? null;
  const plan = await stretchPlan(api, device, { user_id: wearer === NOBODY ? null : wearer.id, start, end }, zone);
  const joinsNext = next?.user_id === wearer.id && !until;
  const summary = h(
    "p",
    `${wearer.name} has ${device.name} ${stretchInWords(start, joinsNext ? next.end : end, zone)}.`,
  );
  const pending =
    !isPast(start) &&
    notice("clock", "That is in the future, so it waits as pending, and can be cancelled until then.");
  return {
    ...plan,
    content: [
      summary,
      checksDate && distanceWarning(Date.parse(start) - Date.now(), "ago", "from now"),
      pending,
      plan.content,
    ],
    action: pending ? "Schedule" : "Hand over",
    carryOut: () => plan.carryOut().then(() => (pending ? "The handover is pending." : "The handover is saved.")),
  };
}

function distanceWarning(awayMs, back, forward) {
  const distance = `${duration(Math.abs(awayMs) / MINUTE)} ${awayMs < 0 ? back : forward}`;
  return (
    Math.abs(awayMs) > SUSPECT_MS &&
    notice("warning", h("strong", `That is ${distance}.`), " Check the month and the year.")
  );
}

async function planFrom(send, zone) {
  const preview = await send({ dry_run: true });
  return {
    content: movesInWords(preview, zone),
    look: takesFromSomeone(preview) ? "danger" : "primary",
    action: "Save",
    carryOut: () => send().then(() => "The correction is saved."),
  };
}

/** Make a stretch of the device's time one person's or nobody's, whoever had it. */
const stretchPlan = (api, device, stretch, zone) =>
  planFrom((query) => api.post(`/devices/${device.id}/handovers`, stretch, query), zone);

/** A plan's outcome is a sentence. */
async function askAndTell(title, options) {
  const outcome = await askWithPreview(title, options);
  if (outcome) toast(outcome);
  return outcome;
}

/** Move the boundary at which `stretch` starts, which also ends the one `before`. */
export function askToMoveStart({ api }, device, stretch, before, zone) {
  const nameOf = ({ user_name: name }) => name ?? "nobody";
  async function planOf(values) {
    const to = typedMoment(values.to, values.zone);
    if (!stretch.start) return stretchPlan(api, device, { user_id: null, start: null, end: to }, values.zone);
    const move = { from: stretch.start, to };
    const plan = await planFrom((query) => api.post(`/devices/${device.id}/handovers/move`, move, query), values.zone);
    return { ...plan, content: [distanceWarning(Date.parse(to) - startOf(stretch), "earlier", "later"), plan.content] };
  }
  const now = stretch.start
    ? `It went from ${nameOf(before)} to ${nameOf(stretch)} on ${momentInWords(stretch.start, zone)}.`
    : `All its earlier readings count as ${stretch.user_name}’s.`;
  return askAndTell("Move the handover", {
    fields: [
      h("p", now),
      momentField("New time", "to", { moment: stretch.start, zone }),
      field("Time zone of this time", zoneSelect("zone", zone)),
    ],
    planOf,
  });
}

export const askToChangeWearer = ({ api }, device, { start, end }, zone) =>
  askAndTell("Who had it?", {
    fields: [
      h("p", `${device.name}, ${stretchInWords(start, end, zone)}.`),
      personPicker(api, "Worn by", { extra: [{ ...NOBODY, detail: null }] }),
    ],
    planOf: ({ user_id: id }) => stretchPlan(api, device, { user_id: id === NOBODY.id ? null : id, start, end }, zone),
  });

/** A pending stretch goes back to whoever has the one `before`. */
export async function askToCancel({ api }, device, { start, end }, before, zone) {
  const { carryOut } = await stretchPlan(api, device, { user_id: before.user_id, start, end }, zone);
  const content = h(
    "p",
    before.user_id ? `${before.user_name} keeps ${device.name}.` : `${device.name} stays with nobody.`,
  );
  return confirmPlan(`Call off the handover of ${momentInWords(start, zone)}?`, {
    content,
    action: "Call it off",
    carryOut,
  });
}
