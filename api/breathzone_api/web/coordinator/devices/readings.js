// A device's own day, whoever had it: its curve, its flags, and what can be done about a bad stretch.

import { curve, IN_TRANSIT } from "../../charts/curve.js";
import { h, toast } from "../../kit/dom.js";
import { button, checkbox } from "../../kit/forms.js";
import { empty, loaded, notice } from "../../kit/parts.js";
import { addDays, dateOf, duration, HOUR, MINUTE, rangeOf, startOfDay, today } from "../../kit/times.js";
import { hourTicks } from "../../wearer/past.js";
import { followJob } from "../parts/jobs.js";
import { shortList } from "../parts/lists.js";
import { momentField, momentInWords, typedMoment, zoneInWords } from "../parts/moments.js";
import { actionsCard } from "../parts/pages.js";
import { askWithPreview, typedConfirmation } from "../parts/previews.js";
import { askToExclude, dayStepper, exclusionRow, flagRow, stretchFields, typedStretch } from "../parts/stretches.js";
import { managesAll } from "../parts/words.js";
import { lossesInWords } from "./moves.js";

export function readingsOf(session, device, zone) {
  const { api } = session;
  const path = `/devices/${device.id}`;
  // Readings from a reset clock are in no day's curve, and are reported on the day that they arrived.
  const reset = device.flags.find(({ code }) => code === "clock_reset");
  const lastDay = dateOf(reset?.start ?? device.last_seen_at ?? Date.now(), zone);
  const { day, stepper } = dayStepper(session, zone, lastDay, () => content.loadAnew());
  const raw = checkbox(null, "Before calibration", { onchange: () => content.loadAnew() });

  const content = loaded(async () => {
    const range = rangeOf(day(), day(), zone);
    const hours = Math.ceil((Date.parse(range.end) - Date.parse(range.start)) / HOUR);
    const [series, health, exclusions] = await Promise.all([
      api.get(`${path}/series`, { ...range, raw: raw.firstChild.checked }),
      api.get(`${path}/health`, { at: day() < today(zone) ? range.end : null, hours }),
      api.all("/exclusions", { ...range, device_id: device.id }),
    ]);
    const rows = [
      // A reset clock has no minutes to exclude, and is among the faults.
      ...health.flags
        .filter(({ code }) => code !== "clock_reset")
        .map((flag) => flagRow(session, flag, zone, content.reload)),
      ...exclusions.map((exclusion) => exclusionRow(session, exclusion, zone, content.reload)),
    ];
    return [
      chartOf(series.items, day(), zone),
      health.faults.map((fault) => faultNotice(session, device, fault, zone, content.reload)),
      rows.length > 0 && shortList(rows),
    ];
  });

  const forTheDay = (ask) => async () =>
    (await ask(session, device, rangeOf(day(), day(), zone), zone)) && content.reload();
  return actionsCard(
    `Readings, in ${zoneInWords(zone)}`,
    [
      session.may("field_worker") && button("Exclude a stretch", forTheDay(askToExcludeDevice), { look: "quiet" }),
      managesAll(session) && button("Delete readings", forTheDay(askToDeleteReadings), { look: "quiet" }),
    ],
    h("div.entry", stepper, raw),
    content,
  );
}

const askToExcludeDevice = (session, { id }, offered, zone) => askToExclude(session, { device_id: id }, offered, zone);

function chartOf(minutes, date, zone) {
  if (!minutes.length) return empty("No readings", "It measured nothing on this day.");
  const [start, end] = [startOfDay(date, zone), startOfDay(addDays(date, 1), zone)];
  const measuredUntil = Math.min(end, Date.now() - IN_TRANSIT);
  return curve({
    name: "The device’s day",
    zone,
    start,
    end,
    measuredUntil,
    ticks: hourTicks(start, end, zone),
    minutes,
  });
}

function faultNotice(session, device, fault, zone, reload) {
  const restore = async () => (await askToRestore(session, device, fault, zone)) && reload();
  const mayRestore = fault.code === "clock_reset" && managesAll(session);
  return h("div.entry", notice("warning", fault.detail), mayRestore && button("Give them a time", restore));
}

async function askToDeleteReadings(session, device, offered, zone) {
  async function planOf(values) {
    const send = (query) =>
      session.api.delete(`/devices/${device.id}/readings`, { ...typedStretch(values, zone), ...query });
    const content = [lossesInWords(await send({ dry_run: true })), h("p", "This cannot be undone.")];
    return { content, action: "Delete for good", look: "danger", carryOut: send };
  }
  const advice = h(
    "p",
    "To leave readings out and keep them, exclude them instead. A wrong import can be undone under Imports.",
  );
  const job = await askWithPreview("Delete readings", {
    fields: [advice, stretchFields(offered, zone), typedConfirmation("delete")],
    planOf,
  });
  if (job) toast("The readings are being deleted.");
  return job && followJob(session, job);
}

/** For readings that were set aside because the device's clock had jumped back. `fault.end` is when the last arrived. */
const askToRestore = ({ api }, device, fault, zone) =>
  askWithPreview("When were they taken?", {
    fields: momentField("The last of them was taken at", "last", {
      moment: fault.end,
      zone,
      hint: `In ${zoneInWords(zone)}. This is when it arrived, which is right for a device that uploads at once.`,
    }),
    planOf({ last }) {
      const taken = typedMoment(last, zone);
      const shiftS = fault.lag_s + 60 * (Date.parse(taken) / MINUTE - Math.floor(Date.parse(fault.end) / MINUTE));
      return {
        content: notice(
          "warning",
          `The readings set aside since its last reset move ${duration(shiftS / 60)} later, to end on ${momentInWords(taken, zone)}. `,
          "They join the record of whoever had the device then, and can afterwards only be excluded or deleted.",
        ),
        action: "Put them there",
        carryOut: () => restoreSinceLastReset(api, device, shiftS),
      };
    },
  });

/** Each reset needs a shift of its own. The service names where the last one begins. */
function restoreSinceLastReset(api, device, shiftS) {
  const restore = (range) => api.post(`/devices/${device.id}/set-aside/restore`, { shift_s: shiftS, ...range });
  return restore().catch((problem) => {
    if (problem.code !== "several_resets") throw problem;
    return restore({ arrived_from: problem.arrived_at });
  });
}
