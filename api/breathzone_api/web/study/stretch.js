// A stretch of one person's time, such as a day or a shift: its chart, figures, flags and exclusions.

import { curve, IN_TRANSIT } from "../charts/curve.js";
import { shortList } from "../coordinator/parts/lists.js";
import { askToExclude, exclusionRow, flagRow } from "../coordinator/parts/stretches.js";
import { h } from "../kit/dom.js";
import { button } from "../kit/forms.js";
import { amount, exact, percent, UNIT } from "../kit/levels.js";
import { empty, figures } from "../kit/parts.js";
import { addressOf } from "../kit/place.js";
import { addDays, clock, dateInWords, dateOf, DAY, dayAndClock, duration } from "../kit/times.js";
import { HOUR, hourOf, iso, MINUTE, serviceTime, startOfDay } from "../kit/times.js";
import { daysChart } from "../wearer/past.js";

const LONGEST_CURVE = 7 * DAY;
const MOST_TICKS = 4;
const MOST_FLAGS = 20;

/** `stretch` has `start`, `end` and the figures of a period. `shownUntil` may carry the chart on past its end. */
export async function stretchOf(session, user, stretch, reload, shownUntil = stretch.end) {
  const zone = user.timezone;
  const exclusions = await session.api.all(`/users/${user.id}/exclusions`, { start: stretch.start, end: stretch.end });
  const chart = await chartOf(session, user, { ...stretch, end: shownUntil }, exclusions, reload);
  const rows = [
    ...exclusions.map((exclusion) => exclusionRow(session, exclusion, zone, reload)),
    ...stretch.flags.slice(0, MOST_FLAGS).map((flag) => flagRow(session, flag, zone, reload)),
  ];
  return h(
    "div.list",
    chart,
    figuresOf(stretch, zone),
    rows.length > 0 && shortList(rows),
    stretch.flags.length > MOST_FLAGS && h("p.hint", `These are the first of ${stretch.flags.length} flags.`),
  );
}

export const exclusionButton = (session, user, offered, reload, label = "Exclude a stretch") =>
  session.may("field_worker") &&
  button(label, async () => (await askToExclude(session, { user_id: user.id }, offered(), user.timezone)) && reload());

async function chartOf(session, user, stretch, exclusions, reload) {
  const [start, end, zone] = [Date.parse(stretch.start), Date.parse(stretch.end), user.timezone];
  if (stretch.mean === null) return empty("No readings", "Nothing that counts was measured in this time.");
  const measuredUntil = Math.min(end, Math.max(serviceTime() - IN_TRANSIT, start + MINUTE));
  if (end - start > LONGEST_CURVE)
    return dailyMeans(session, user, dateOf(start, zone), dateOf(measuredUntil - 1, zone));

  function offerFor(...moments) {
    const [from, to] = moments.map((moment) => Math.round(moment / MINUTE) * MINUTE);
    const label = `Exclude ${clock(from, zone)} to ${clock(to, zone)}`;
    return to > from && exclusionButton(session, user, () => ({ start: iso(from), end: iso(to) }), reload, label);
  }

  const mayExclude = session.may("field_worker");
  const chart = curve({
    name: "Minute by minute",
    zone,
    start,
    end,
    measuredUntil,
    ticks: end - start > 2 * DAY ? dayTicks(start, end, zone) : clockTicks(start, end, zone),
    minutes: await session.api.all(`/users/${user.id}/series`, { start: iso(start), end: iso(end), limit: null }),
    bands: exclusions.map((each) => ({ start: Date.parse(each.start), end: Date.parse(each.end), label: "Excluded" })),
    bandKey: "Excluded",
    offerFor: mayExclude && offerFor,
  });
  if (mayExclude) chart.querySelector(".offer").append(h("p.hint", "Drag over the chart to exclude a part of it."));
  return chart;
}

async function dailyMeans({ api }, user, first, last) {
  const days = await api.all(`/users/${user.id}/days`, { start: first, end: last, limit: null });
  return daysChart("Day by day", { first, last, days }, (date) => location.assign(addressOf("day", user.id, { date })));
}

function clockTicks(start, end, zone) {
  const every = [1, 2, 3, 6, 12].find((hours) => hours * HOUR * MOST_TICKS >= end - start - HOUR);
  const ticks = [];
  for (let time = startOfDay(dateOf(start, zone), zone); time < end; time += HOUR)
    if (time >= start && hourOf(time, zone) % every === 0) ticks.push({ time, text: clock(time, zone) });
  return ticks;
}

function dayTicks(start, end, zone) {
  const every = Math.ceil((end - start) / DAY / MOST_TICKS);
  const ticks = [];
  for (let date = addDays(dateOf(start, zone), 1); startOfDay(date, zone) < end; date = addDays(date, every))
    ticks.push({ time: startOfDay(date, zone), text: dateInWords(date, { day: "numeric", month: "short" }) });
  return ticks;
}

function figuresOf(found, zone) {
  const isOneDay = dateOf(found.start, zone) === dateOf(Date.parse(found.end) - 1, zone);
  const when = (time) => time && (isOneDay ? clock : dayAndClock)(time, zone);
  const excluded = found.excluded_minutes > 0 && `${duration(found.excluded_minutes)} excluded`;
  return figures(
    ["Mean", exact(found.mean), UNIT],
    ["Highest minute", exact(found.peak), UNIT, when(found.peak_at)],
    ["Highest 15 min", exact(found.peak_15min), UNIT, when(found.peak_15min_start)],
    ["Above alert level", found.mean === null ? "–" : duration(found.minutes_above)],
    ["Breathed in", amount(found.dose_ug), "µg"],
    ["Measured", percent(found.coverage), null, excluded],
    found.worn_share !== null && ["Worn", percent(found.worn_share), null, "by its motion"],
  );
}
