// The charts and figures of some past days, for History and for the report.

import { bars } from "../charts/bars.js";
import { curve, IN_TRANSIT } from "../charts/curve.js";
import { h } from "../kit/dom.js";
import { button } from "../kit/forms.js";
import { amount, exact, percent, UNIT, windowMean } from "../kit/levels.js";
import { figures, list, notice } from "../kit/parts.js";
import {
  addDays,
  clock,
  dateInWords,
  dateOf,
  DAY,
  dayAndClock,
  HOUR,
  hourOf,
  iso,
  MINUTE,
  rangeOf,
  serviceTime,
  startOfDay,
  timesInWords,
} from "../kit/times.js";
import { askForEntry } from "./diary/editor.js";
import { entriesIn, mayKeepDiary, stretchOf } from "./diary/entries.js";
import { periodRow } from "./shift.js";

const DRAG_STEP = 5 * MINUTE;
const MOST_EXCLUSIONS = 3;
const MOST_TICKS = 5;

/** What is on record from the date `first` to the date `last`. `limit` is the lowest 24-hour limit, if there is one. */
export async function recordOf({ api, userId }, { user, exposure }, first, last) {
  const range = rangeOf(first, last, user.timezone);
  const path = `/users/${userId}`;
  const [figures, days, periods, exclusions] = await Promise.all([
    api.get(`${path}/exposure/period`, range),
    api.all(`${path}/days`, { start: first, end: dateOf(Date.parse(range.end) - 1, user.timezone), limit: null }),
    api.all(`${path}/periods`, range),
    api.all(`${path}/exclusions`, range),
  ]);
  const limits = exposure.windows.filter(({ hours }) => hours === 24).map(({ limit }) => limit);
  return { first, last, figures, days, periods, exclusions, limit: limits.length ? Math.min(...limits) : null };
}

export async function dayChart(session, date, zone) {
  const range = rangeOf(date, date, zone);
  const [{ items }, entries] = await Promise.all([
    session.api.get(`/users/${session.userId}/series`, range),
    entriesIn(session, range),
  ]);
  const [start, end] = [startOfDay(date, zone), startOfDay(addDays(date, 1), zone)];
  const mayMark = mayKeepDiary(session);
  const chart = curve({
    name: "Day chart",
    zone,
    start,
    end,
    measuredUntil: Math.min(end, Math.max(serviceTime() - IN_TRANSIT, start + MINUTE)),
    ticks: hourTicks(start, end, zone),
    minutes: items,
    bands: entries.map((entry) => ({ ...stretchOf(entry), label: entry.label })),
    offerFor: mayMark && ((from, to) => offerEntry(session, zone, from, to)),
  });
  if (mayMark) chart.querySelector(".offer").append(h("p.hint", "Drag over the chart to add to the diary."));
  return chart;
}

function offerEntry(session, zone, from, to) {
  const rounded = (moment) => Math.round(moment / DRAG_STEP) * DRAG_STEP;
  const [start, end] = [rounded(from), Math.min(rounded(to), serviceTime())];
  const add = () => askForEntry(session, zone, { start: iso(start), end: iso(end) });
  return end - start >= MINUTE && button(`Add ${clock(start, zone)} to ${clock(end, zone)} to the diary`, add);
}

export function hourTicks(start, end, zone) {
  const hours = Array.from({ length: (end - start) / HOUR }, (_, hour) => start + hour * HOUR);
  const marked = hours.filter((time) => [6, 12, 18].includes(hourOf(time, zone)));
  return marked.map((time) => ({ time, text: clock(time, zone) }));
}

export function daysChart(name, { first, last, days, limit }, onOpen) {
  const slots = (Date.parse(last) - Date.parse(first)) / DAY + 1;
  const step = slots < 21 ? Math.ceil(slots / MOST_TICKS) : 7 * Math.ceil(slots / 7 / MOST_TICKS);
  const tickOf = (index) => {
    const date = addDays(first, index);
    if (slots <= 7) return dateInWords(date, { weekday: "short" });
    return index % step
      ? ""
      : dateInWords(date, { day: "numeric", month: "short", year: slots > 366 ? "2-digit" : undefined });
  };
  return bars({ name, days, slots, limit, tickOf, onOpen });
}

export function rangeFigures({ first, last, figures: found, limit }, zone) {
  const when = (time) => time && (first === last ? `at ${clock(time, zone)}` : dayAndClock(time, zone));
  return figures(
    ["Mean", windowMean({ mean: found.mean, limit }), UNIT, first === last && limit && `24 h limit ${exact(limit)}`],
    ["Highest minute", exact(found.peak), UNIT, when(found.peak_at)],
    ["Highest 15 min", exact(found.peak_15min), UNIT, when(found.peak_15min_start)?.replace(/^at/, "from")],
    ["Breathed in", amount(found.dose_ug), "µg"],
    ["Measured", percent(found.coverage), "of the time"],
  );
}

/** What to bear in mind about the figures: signs of a sensor in trouble, and time that was left out. */
export function caveatsOf({ days, exclusions }, zone) {
  const flags = new Set(days.flatMap((day) => day.flags.map(({ detail }) => detail)));
  const leftOut = exclusions
    .slice(0, MOST_EXCLUSIONS)
    .map(({ start, end, reason }) => `Left out: ${timesInWords(start, end, zone)} (${reason}).`);
  const more = exclusions.length - MOST_EXCLUSIONS;
  return [
    ...flags,
    ...leftOut,
    ...(more > 0 ? [`More time was left out, in ${exclusions.length} stretches in all.`] : []),
  ];
}

export function rangeFacts(record, zone) {
  const caveats = caveatsOf(record, zone).map((text) => h("span.line", text));
  const isShort = record.days.length <= 7;
  return [
    h("div.stack", caveats.length > 0 && notice("unknown", caveats), rangeFigures(record, zone)),
    isShort && record.periods.length > 0 && list(record.periods.map((period) => periodRow(period, zone))),
  ];
}
