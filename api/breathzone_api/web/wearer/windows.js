// Each rolling mean against its limit.

import { h } from "../kit/dom.js";
import { amount, exact, MIN_COVERAGE, percent, span, UNIT, windowMean } from "../kit/levels.js";
import { badge, card } from "../kit/parts.js";
import { duration } from "../kit/times.js";

const NEAR_MINUTES = 60;
// Where the limit stands on a meter, until the mean runs off its end.
const LIMIT_POSITION = 0.75;

export const windowCards = (view) =>
  h(
    "div.windows",
    view.summary.exposure.windows.map((window, index) => windowCard(window, view.summary.time_left[index], view)),
  );

function windowCard(window, left, view) {
  const { level, answerMinutes } = view;
  const minutesLeft = level && left.prospect === "approaching" ? Math.max(1, left.minutes - answerMinutes) : null;
  const [tone, verdict] = verdictOf(window, left, minutesLeft, view);
  const prospect = level && prospectOf(window, left, minutesLeft, view);
  return card(
    [`${span(window.hours)} mean`, h("small", ` ${UNIT}`)],
    h("p.mean", windowMean(window), h("small", ` limit ${exact(window.limit)}`)),
    meter(tone, window.mean, window.limit),
    badge(tone, verdict),
    h(
      "div",
      h("p.hint", `${percent(window.coverage)} measured`),
      prospect && h(minutesLeft ? "p.hint.left" : "p.hint", prospect),
    ),
  );
}

export function meter(tone, value, limit) {
  const full = Math.max(limit / LIMIT_POSITION, value);
  const positions = { "--filled": `${(100 * value) / full}%`, "--limit": `${(100 * limit) / full}%` };
  return h(`div.meter.${tone}`, { style: positions });
}

function verdictOf({ status }, { prospect }, minutesLeft, { level, outdated, doubts }) {
  if (prospect === "exceeded") return ["bad", outdated ? "Was exceeded" : "Exceeded"];
  if (outdated) return ["unknown", "Out of date"];
  if (minutesLeft && minutesLeft <= NEAR_MINUTES) return ["caution", "Near the limit"];
  if (status !== "within") return ["unknown", "Too little data"];
  if (doubts.length) return ["unknown", "Sensor in doubt"];
  return level ? ["good", "Within limit"] : ["unknown", "Within so far"];
}

function prospectOf({ coverage }, left, minutesLeft, { doubts }) {
  const covered = coverage >= MIN_COVERAGE;
  const basis =
    left.basis === "forecast" ? "if the forecast holds" : `at the present level of ${amount(left.present_pm25)}`;
  if (minutesLeft) return `${covered ? "About" : "At most"} ${duration(minutesLeft)} left ${basis}`;
  if (left.prospect === "exceeded") return !covered && "Over even if the gaps were clean air";
  return left.prospect === "not_reached" && covered && !doubts.length && "Stays within at the present level";
}
