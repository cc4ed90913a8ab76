// The log-probability plot: results on a logarithmic scale against their normal scores, with the fitted lines.

import { asPercent, frame, limitLine } from "../../charts/frame.js";
import { h, svg } from "../../kit/dom.js";
import { exact, portion, UNIT } from "../../kit/levels.js";
import { addressOf } from "../../kit/place.js";

export const MOST_PLOTTED = 5;
const Z_95 = 1.645;
const SCORES = { "1%": -2.326, "5%": -Z_95, "25%": -0.674, "50%": 0, "75%": 0.674, "95%": Z_95, "99%": 2.326 };
const LEAST_REACH = 2;
const LOWEST_LEVEL = 0.1;
// Marks differ in shape as well as in colour, for paper and for eyes that confuse colours.
const SHAPES = [
  "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  "M0-4.5L4.5 3.5H-4.5z",
  "M-3.2-3.2h6.4v6.4h-6.4z",
  "M0-4.6L4.6 0L0 4.6L-4.6 0z",
  "M0 4.5L4.5-3.5H-4.5z",
];

/** `items` are those of `/statistics`, each with a `name`. */
export function probabilityPlot(items) {
  const points = items.flatMap((item, series) => item.points.map((point) => ({ ...point, item, series })));
  const reach = Math.max(LEAST_REACH, ...points.map(({ z }) => Math.abs(z) + 0.2));
  const x = (z) => (z + reach) / (2 * reach);
  const limits = [...new Set(items.map(({ limit }) => limit).filter(Boolean))];
  const lines = items.map(lineOf);
  const axis = logAxis([...points.map(({ result }) => result), ...limits, ...lines.flat().map(({ level }) => level)]);
  const ticks = Object.entries(SCORES)
    .filter(([, z]) => Math.abs(z) < reach)
    .map(([text, z]) => ({ x: x(z), text, strong: z === Z_95 }));
  const at = (z, level) => [asPercent(x(z)), asPercent(axis.y(level))];

  function fittedLine([from, to], series) {
    if (!from) return null;
    const [[x1, y1], [x2, y2]] = [at(from.z, from.level), at(to.z, to.level)];
    return svg(`line.fitted.series-${series}`, { x1, y1, x2, y2 });
  }

  function markOf({ z, result, series }) {
    const [left, top] = at(z, result);
    return svg("svg", { x: left, y: top }, svg(`path.mark.series-${series}`, { d: SHAPES[series] }));
  }

  const readoutOf = ({ z, result, probability, item, period_id: id }) => ({
    x: x(z),
    text: `${items.length > 1 ? `${item.name}: ` : ""}${exact(result)} ${UNIT}, with ${portion(probability)} lower`,
    open: () => location.assign(addressOf("shifts", id)),
  });
  const chart = frame({
    name: "Log-probability plot",
    axis,
    ticks,
    marks: [
      ticks.map((tick) => svg("line.grid", { x1: asPercent(tick.x), x2: asPercent(tick.x), y2: "100%" })),
      limits.map((limit) => limitLine(axis, limit)),
      lines.map(fittedLine),
      points.map(markOf),
    ],
    readouts: points.map(readoutOf).sort((one, other) => one.x - other.x),
    legend: [
      ...items.map(({ name }, series) => [`key.series-${series}`, name]),
      ...limits.map((limit) => ["limit", `Limit of ${exact(limit)}`]),
    ],
  });
  chart.classList.add("probability");
  chart.prepend(h("p.axis-names", h("span", "Across: the share of results that are lower"), h("span", UNIT)));
  return chart;
}

/** From the lowest result on to the 95th percentile, or to the highest result. */
function lineOf({ gm, gsd, points }) {
  if (gsd === null) return [];
  return [points[0].z, Math.max(points.at(-1).z, Z_95)].map((z) => ({ z, level: gm * gsd ** z }));
}

function logAxis(levels) {
  const clamped = (level) => Math.max(level, LOWEST_LEVEL);
  const [lowest, highest] = [clamped(Math.min(...levels) / 1.05), clamped(Math.max(...levels)) * 1.05];
  const multiples = highest / lowest > 300 ? [1] : [1, 2, 5];
  const steps = [];
  for (let power = LOWEST_LEVEL; !(steps.at(-1) >= highest); power *= 10)
    steps.push(...multiples.map((multiple) => multiple * power));
  const ticks = steps.slice(
    steps.findLastIndex((step) => step <= lowest),
    steps.findIndex((step) => step >= highest) + 1,
  );
  const [bottom, top] = [ticks[0], ticks.at(-1)];
  return { ticks, y: (level) => 1 - Math.log(clamped(level) / bottom) / Math.log(top / bottom) };
}
