// Daily means as bars. A day that was only partly measured is hollow, and one with no readings is shaded as a gap.

import { svg } from "../kit/dom.js";
import { colourOf, exact, MIN_COVERAGE, percent, UNIT, windowMean } from "../kit/levels.js";
import { dateInWords } from "../kit/times.js";
import { asPercent, axisTo, frame, gap, limitLine } from "./frame.js";

const BAR_SHARE = 0.64;

/** `days` come from the API, and `slots` is how many the chart has room for. */
export function bars({ name, days, slots, limit, tickOf, onOpen }) {
  const axis = axisTo(Math.max(limit ?? 0, ...days.map((day) => day.mean ?? 0)));
  const middle = (index) => (index + 0.5) / slots;
  const marks = days.map(({ mean, coverage }, index) => {
    const across = { x: asPercent(middle(index) - BAR_SHARE / slots / 2), width: asPercent(BAR_SHARE / slots) };
    if (mean === null) return null;
    const height = Math.max(1 - axis.y(mean), 0.015);
    const upright = { y: asPercent(1 - height), height: asPercent(height), rx: 3, style: { color: colourOf(mean) } };
    return svg(coverage < MIN_COVERAGE ? "rect.bar.partial" : "rect.bar", { ...across, ...upright });
  });
  return frame({
    name,
    axis,
    marks: [
      emptyRunsOf(days).map(([from, to]) => gap(from / slots, to / slots)),
      marks,
      limit && limitLine(axis, limit),
    ],
    ticks: Array.from({ length: slots }, (_, index) => ({ x: middle(index), text: tickOf(index) })),
    readouts: days.map((day, index) => ({
      x: middle(index),
      get text() {
        return inWords(day, limit);
      },
      open: () => onOpen?.(day.date),
    })),
    legend: [
      ["bar", `Daily mean, ${UNIT}`],
      days.some((day) => day.mean !== null && day.coverage < MIN_COVERAGE) && ["partial", "Partly measured"],
      days.some((day) => day.mean === null) && ["gap", "No readings"],
      limit && ["limit", `24 h limit of ${exact(limit)}`],
    ],
  });
}

/** Each is [the first day with no readings, the next day with some], as indices. */
function emptyRunsOf(days) {
  const runs = [];
  days.forEach(({ mean }, index) => {
    if (mean !== null) return;
    if (runs.at(-1)?.[1] === index) runs.at(-1)[1]++;
    else runs.push([index, index + 1]);
  });
  return runs;
}

function inWords({ date, mean, coverage }, limit) {
  const found = mean === null ? "no readings" : `${windowMean({ mean, limit })} ${UNIT}, ${percent(coverage)} measured`;
  return `${dateInWords(date)}: ${found}`;
}
