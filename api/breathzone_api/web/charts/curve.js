// Minutes as a line in the colours of their levels, with gaps left open, and the forecast running on from it.

import { svg } from "../kit/dom.js";
import { amount, colourOf, levelOf, LEVELS, UNIT } from "../kit/levels.js";
import { clock, dayAndClock, HOUR, MINUTE } from "../kit/times.js";
import { asPercent, axisTo, frame, gap } from "./frame.js";

const SIZE = 1000;
const DENSE_FROM = 6 * HOUR;
const DATED_FROM = 26 * HOUR;
// The share of the plot that a letter takes on a phone.
const LETTER_SHARE = 0.024;
// Readings this recent may still be on their way, so their absence is not yet a gap.
export const IN_TRANSIT = 2 * MINUTE;
let lastId = 0;

/**
 * `start` to `measuredUntil` is the time that should have readings. The chart goes on to `end`.
 * `bands` are labelled stretches, `{ start, end, label }`, which the legend calls `bandKey`.
 * `offerFor(start, end)` answers a drag over the chart.
 */
export function curve({ name, zone, start, measuredUntil, end, ticks, minutes, forecasts = [], ...more }) {
  const { bands = [], bandKey = "In the diary", offerFor } = more;
  const when = (time) => (end - start > DATED_FROM ? dayAndClock : clock)(time, zone);
  const timed = (item) => ({ ...item, time: Date.parse(item.time) });
  const points = minutes.map(timed).filter(({ time }) => time >= start && time < end);
  const ahead = forecasts.map(timed);
  const axis = axisTo(Math.max(0, ...points.map(({ pm25 }) => pm25), ...ahead.map(({ high }) => high)));
  const x = (time) => (time - start) / (end - start);
  const timeAt = (fraction) => start + fraction * (end - start);
  const at = (time, value) => `${(SIZE * x(time)).toFixed(1)},${(SIZE * axis.y(value)).toFixed(1)}`;
  const through = (items, field) => items.map((item) => at(item.time, item[field] ?? item.pm25)).join("L");

  const paint = `levels-${++lastId}`;
  const stroke = `url(#${paint})`;
  // One colour, the mean's: by height, the foot of a high curve would be green.
  const fill = points.length && colourOf(points.reduce((sum, { pm25 }) => sum + pm25, 0) / points.length);
  const runs = runsOf(points);
  const gaps = gapsOf(runs, start, measuredUntil);
  const last = points.at(-1);
  const onward = ahead.length && last ? [last, ...ahead.filter(({ time }) => time > last.time)] : ahead;
  const shapes = svg(
    end - start > DENSE_FROM ? "svg.dense" : "svg",
    { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none" },
    levelGradient(paint, axis),
    runs.map((run) => [
      svg("path.area", { fill, d: `M${at(run[0].time, 0)}L${through(run, "pm25")}V${SIZE}` }),
      // `h0` gives a lone minute a dot.
      svg("path.line", { stroke, d: `M${through(run, "pm25")}h0` }),
    ]),
    onward.length > 0 && [
      svg("path.range", { d: `M${through(onward, "high")}L${through(onward.toReversed(), "low")}` }),
      svg("path.line.expected", { d: `M${through(onward, "pm25")}` }),
    ],
  );
  const shades = gaps.map(([from, to]) => gap(x(from), x(to)));
  const dot =
    ahead.length > 0 &&
    last &&
    svg("circle.latest", {
      cx: asPercent(x(last.time)),
      cy: asPercent(axis.y(last.pm25)),
      r: 5,
      fill: colourOf(last.pm25),
    });

  const labelAt = (time) => bands.findLast((band) => band.start <= time && time < band.end)?.label;
  const past = [
    ...points.map(({ time, pm25 }) => ({
      x: x(time),
      // Worded only when it is read, since a day has 1,440 of them.
      get text() {
        const words = [levelOf(pm25).word.toLowerCase(), labelAt(time)].filter(Boolean).join(", ");
        return `${when(time)}: ${amount(pm25)} ${UNIT}, ${words}`;
      },
    })),
    ...gaps.map(([from, to]) => ({
      x: x((from + to) / 2),
      text: `${when(from)} to ${when(to)}: no readings`,
    })),
  ].sort((one, other) => one.x - other.x);
  const future = ahead.map(({ time, pm25, low, high }) => ({
    x: x(time),
    text: `${when(time)}: forecast ${amount(pm25)}, likely ${amount(low)} to ${amount(high)}`,
  }));
  return frame({
    name,
    axis,
    ticks: ticks.map((tick) => ({ ...tick, x: x(tick.time) })),
    marks: [shades, bands.map((each) => band(x(each.start), x(each.end), each.label)), shapes, dot],
    offerFor: offerFor && ((from, to) => offerFor(timeAt(from), timeAt(to))),
    readouts: [...past, ...future],
    first: past.length - 1,
    legend: [
      ["measured", `Measured, ${UNIT}`],
      ahead.length > 0 && ["expected", "Forecast, 80% range"],
      bands.length > 0 && ["band", bandKey],
      gaps.length > 0 && ["gap", "No readings"],
    ],
  });
}

function band(from, to, label) {
  const [left, right] = [Math.max(from, 0), Math.min(to, 1)];
  if (right <= left) return null;
  const fits = right - left >= label.length * LETTER_SHARE;
  return [
    svg("rect.band", { x: asPercent(left), width: asPercent(right - left), height: "100%" }),
    fits && svg("text", { x: asPercent((left + right) / 2), y: 13, "text-anchor": "middle" }, label),
  ];
}

function runsOf(points) {
  const runs = [];
  points.forEach((point, index) => {
    if (!index || point.time - points[index - 1].time > MINUTE) runs.push([]);
    runs.at(-1).push(point);
  });
  return runs;
}

function gapsOf(runs, start, end) {
  const starts = [start, ...runs.map((run) => run.at(-1).time + MINUTE)];
  const ends = [...runs.map((run) => run[0].time), end];
  return starts.map((from, index) => [from, ends[index]]).filter(([from, to]) => to - from >= MINUTE);
}

function levelGradient(id, axis) {
  const stop = (value, level) =>
    svg("stop", { offset: Math.min(1, value / axis.top), style: { "stop-color": `var(--${level.name})` } });
  // Neighbouring colours blend over a little of the height, so that a level on a boundary does not flicker.
  const blend = (level) => Math.min(axis.top / 25, (level.to - level.from) / 2);
  const shown = LEVELS.filter((level) => level.from < axis.top);
  const stops = shown.map((level) => [stop(level.from + blend(level), level), stop(level.to - blend(level), level)]);
  return svg("linearGradient", { id, gradientUnits: "userSpaceOnUse", x2: 0, y1: SIZE, y2: 0 }, stops);
}
