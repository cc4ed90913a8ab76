// What the charts share: the axes, and reading values off by finger, mouse, arrow keys or screen reader.
// Positions are fractions of the plot, from its left and its top, so a chart needs no redrawing when it is resized.

import { h, refill, svg } from "../kit/dom.js";
import { amount } from "../kit/levels.js";

// Clean air must look flat, and not be stretched into drama.
const LOWEST_TOP = 15;
// A live chart holds still for this long after someone has read a value off it.
const HOLD_MS = 10_000;
// A finger that has moved this far is dragging, and not tapping.
const DRAG_PX = 10;

export const asPercent = (fraction) => `${(100 * fraction).toFixed(2)}%`;

/** An axis from 0 that holds `highest`, in two to four round steps. */
export function axisTo(highest) {
  const needed = Math.max(highest * 1.05, LOWEST_TOP);
  const power = 10 ** Math.floor(Math.log10(needed / 4));
  const step = power * [1, 2, 5, 10].find((multiple) => 4 * multiple * power >= needed);
  const steps = Math.ceil(needed / step);
  const top = steps * step;
  return { top, ticks: Array.from({ length: steps + 1 }, (_, n) => n * step), y: (value) => 1 - value / top };
}

/**
 * `ticks` are `{ x, text }`. `readouts` are `{ x, text, open }` from left to right: the values that can be read off.
 * With `offerFor`, a stretch can be marked by dragging, and `offerFor(from, to)` gives what to show under it.
 */
export function frame({ name, axis, ticks, marks, readouts, first = readouts.length - 1, legend, offerFor }) {
  const grid = axis.ticks.map((value) => {
    const y = asPercent(axis.y(value));
    return [
      svg("line.grid", { x2: "100%", y1: y, y2: y }),
      svg("text.value", { x: "100%", y, dx: 8, dy: 4 }, amount(value)),
    ];
  });
  const labels = ticks.map(({ x, text, strong }) =>
    svg(
      strong ? "text.time.strong" : "text.time",
      { x: asPercent(x), y: "100%", dy: 19, "text-anchor": x ? "middle" : "start" },
      text,
    ),
  );
  const cursor = svg("line.cursor", { y2: "100%" });
  const readout = h("p.readout", { "aria-hidden": "true" });
  const plot = h(
    "div.plot",
    { role: "slider", tabindex: 0, "aria-label": name, "aria-valuemax": readouts.length - 1, "data-focus": name },
    svg("svg", { "aria-hidden": "true" }, hatching(), grid, marks, labels, cursor),
  );
  makeReadable(plot, readouts, first, (each) => {
    readout.textContent = each.text;
    cursor.setAttribute("x1", asPercent(each.x));
    cursor.setAttribute("x2", asPercent(each.x));
  });
  const keys = legend.filter(Boolean).map(([look, text]) => h(`li.${look}`, text));
  const chart = h("div.chart", plot, h("div.caption", readout, h("ul.legend", { "aria-hidden": "true" }, keys)));
  if (offerFor) chart.append(makeMarkable(plot, offerFor));
  chart.heldUntil = 0;
  for (const use of ["pointerdown", "pointermove", "keydown"]) {
    plot.addEventListener(use, () => (chart.heldUntil = Date.now() + HOLD_MS));
  }
  return chart;
}

/** Time with no readings. Hatched, so that it is never taken for a value. */
export const gap = (from, to) =>
  svg("rect", { x: asPercent(from), width: asPercent(to - from), height: "100%", fill: "url(#hatching)" });

const hatching = () =>
  svg(
    "pattern",
    { id: "hatching", width: 6, height: 6, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
    svg("rect.hatch", { width: 1.25, height: 6 }),
  );

export function limitLine(axis, value) {
  const y = asPercent(axis.y(value));
  return svg("line.limit", { x2: "100%", y1: y, y2: y });
}

function makeReadable(plot, readouts, first, show) {
  let chosen;
  function choose(index) {
    chosen = Math.max(0, Math.min(readouts.length - 1, index));
    plot.setAttribute("aria-valuenow", chosen);
    plot.setAttribute("aria-valuetext", readouts[chosen].text);
    show(readouts[chosen]);
  }
  function point(event) {
    const x = fractionAt(event, plot);
    const distances = readouts.map((each) => Math.abs(each.x - x));
    choose(distances.indexOf(Math.min(...distances)));
  }
  plot.addEventListener("pointerdown", point);
  plot.addEventListener("pointermove", point);
  // A finger that slides reads values, as it cannot hover, and makes no click.
  plot.addEventListener("click", () => readouts[chosen].open?.());
  keepSlidesFromFlinging(plot);
  plot.addEventListener("keydown", (event) => {
    const page = Math.ceil(readouts.length / 24);
    const moves = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -page, PageUp: page };
    const move = { ...moves, Home: -Infinity, End: Infinity }[event.key];
    if (event.key === "Enter") readouts[chosen].open?.();
    if (!move) return;
    event.preventDefault();
    choose(chosen + move);
  });
  choose(first);
}

/** A browser takes a quick sideways slide for a fling, and then swallows the next tap as the one that stops it. */
function keepSlidesFromFlinging(plot) {
  let first;
  plot.addEventListener("touchstart", ({ touches }) => ([first] = touches), { passive: true });
  const onMove = (event) => {
    const [{ clientX, clientY }] = event.touches;
    const isSideways = Math.abs(clientX - first.clientX) > Math.max(DRAG_PX, Math.abs(clientY - first.clientY));
    if (isSideways && event.cancelable) event.preventDefault();
  };
  plot.addEventListener("touchmove", onMove, { passive: false });
}

function fractionAt(event, plot) {
  const box = plot.getBoundingClientRect();
  return Math.max(0, Math.min(1, (event.clientX - box.left) / box.width));
}

function makeMarkable(plot, offerFor) {
  const marked = svg("rect.marked", { height: "100%", width: 0 });
  const offer = h("div.offer");
  let pressed;
  let stretch;
  function clear() {
    [pressed, stretch] = [null, null];
    marked.setAttribute("width", 0);
  }
  plot.firstChild.append(marked);
  plot.addEventListener("pointerdown", (event) => {
    clear();
    offer.replaceChildren();
    pressed = event;
    plot.setPointerCapture(event.pointerId);
  });
  plot.addEventListener("pointermove", (event) => {
    if (!pressed || (!stretch && Math.abs(event.clientX - pressed.clientX) < DRAG_PX)) return;
    stretch = [fractionAt(pressed, plot), fractionAt(event, plot)].sort((one, other) => one - other);
    marked.setAttribute("x", asPercent(stretch[0]));
    marked.setAttribute("width", asPercent(stretch[1] - stretch[0]));
  });
  plot.addEventListener("pointerup", () => {
    pressed = null;
    if (stretch) refill(offer, offerFor(...stretch));
  });
  plot.addEventListener("pointercancel", clear);
  return offer;
}
