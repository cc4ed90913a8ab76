// The current level. Without a fresh reading there is no colour, no word for the air and no large number.

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { amount, LEVELS, UNIT } from "../kit/levels.js";
import { ago, clock } from "../kit/times.js";

const TREND_MINUTES = 15;
const OPEN_BAND_UGM3 = 200;

export const headline = ({ level, summary }) =>
  level?.word ?? (summary.exposure.current ? "No recent readings" : "No readings yet");

export function hero(view) {
  const { current } = view.summary.exposure;
  if (!view.level) return h("section.hero.unknown", h("h2", icon("unknown"), headline(view)), h("p", whyNot(view)));
  return h(
    `section.hero.${view.level.name}`,
    h(
      "div.level-now",
      h("div", h("h2", headline(view)), h("p", `PM2.5 in ${UNIT}`)),
      h("p.reading", amount(current.pm25)),
    ),
    scale(view.level, current.pm25),
    trend(view),
  );
}

function whyNot({ summary, ageMinutes, outdated }) {
  const { current } = summary.exposure;
  if (!current) return "Switch the sensor on. Its first reading will appear here by itself.";
  const last = `The air now is unknown. The last reading was ${amount(current.pm25)} ${UNIT}, ${ago(ageMinutes)}.`;
  return current.stale && !outdated ? `${last} Check that the sensor is on and connected.` : last;
}

function scale(level, pm25) {
  const rank = LEVELS.indexOf(level);
  const within = Math.min(1, (pm25 - level.from) / Math.min(level.to - level.from, OPEN_BAND_UGM3));
  return h(
    "div.scale",
    { role: "img", "aria-label": `Level ${rank + 1} of ${LEVELS.length}` },
    LEVELS.map((_, place) => h(place <= rank ? "i.reached" : "i")),
    h("b", { style: { "--place": `${(100 * (rank + within)) / LEVELS.length}%` } }),
  );
}

function trend({ summary, forecasts }) {
  const soon = forecasts.find((forecast) => forecast.horizon_minutes === TREND_MINUTES);
  if (!soon || summary.forecast.model.name === "persistence") return null;
  const { pm25 } = summary.exposure.current;
  const by = clock(soon.time, summary.user.timezone);
  // The forecast is of a minute's median, which in spiky air lies well below the mean that is on show.
  const present = [pm25, summary.last_hour.at(-1).median];
  const change = Math.max(soon.pm25 - Math.max(...present), 0) + Math.min(soon.pm25 - Math.min(...present), 0);
  if (Math.abs(change) < Math.max(2, 0.15 * pm25)) {
    return h("p.outlook", icon("steady"), `Little change expected by ${by}`);
  }
  const [symbol, verb] = change > 0 ? ["rising", "rise"] : ["falling", "fall"];
  return h("p.outlook", icon(symbol), `Expected to ${verb} to ${amount(soon.pm25)} by ${by}`);
}
