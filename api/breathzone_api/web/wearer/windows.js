// Each rolling mean against its limit.

import { h } from "../kit/dom.js";
import { exact, MIN_COVERAGE, percent, span, UNIT, windowMean } from "../kit/levels.js";
import { badge, card } from "../kit/parts.js";
import { duration } from "../kit/times.js";

const NEAR_MINUTES = 60;
// Where the limit stands on a meter, until the mean runs off its end.
const LIMIT_PLACE = 0.75;

export const windowCards = (view) =>
  h(
    "div.windows",
    view.summary.exposure.windows.map((window, place) => windowCard(window, view.summary.time_left[place], view)),
  );

function windowCard(window, left, { level, outdated, answerMinutes }) {
  const minutesLeft = level && left.prospect === "approaching" ? Math.max(1, left.minutes - answerMinutes) : null;
  const [tone, verdict] = verdictOf(window, minutesLeft, level, outdated);
  const full = Math.max(window.limit / LIMIT_PLACE, window.mean);
  const places = { "--filled": `${(100 * window.mean) / full}%`, "--limit": `${(100 * window.limit) / full}%` };
  const prospect = level && prospectOf(window, left, minutesLeft);
  return card(
    [`${span(window.hours)} mean`, h("small", ` ${UNIT}`)],
    h("p.mean", windowMean(window), h("small", ` limit ${exact(window.limit)}`)),
    h(`div.meter.${tone}`, { style: places }),
    badge(tone, verdict),
    h(
      "div",
      h("p.hint", `${percent(window.coverage)} measured`),
      prospect && h(minutesLeft ? "p.hint.left" : "p.hint", prospect),
    ),
  );
}

function verdictOf({ status }, minutesLeft, level, outdated) {
  if (status === "exceeded") return ["bad", outdated ? "Was exceeded" : "Exceeded"];
  if (outdated) return ["unknown", "Out of date"];
  if (minutesLeft && minutesLeft <= NEAR_MINUTES) return ["caution", "Near the limit"];
  if (status !== "within") return ["unknown", "Too little data"];
  return level ? ["good", "Within limit"] : ["unknown", "Within so far"];
}

function prospectOf({ coverage }, { prospect }, minutesLeft) {
  const covered = coverage >= MIN_COVERAGE;
  if (minutesLeft) return `${covered ? "About" : "At most"} ${duration(minutesLeft)} left at the forecast level`;
  if (prospect === "exceeded") return !covered && "Over even if the gaps were clean air";
  return prospect === "not_reached" && covered && "Forecast: stays within";
}
