// The current level. Without a fresh reading there is no colour, no word for the air and no large number.

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { amount, LEVELS, UNIT } from "../kit/levels.js";
import { ago, clock } from "../kit/times.js";
import { chanceInWords, chanceOf, isWarned } from "./chance.js";
import { whySilent } from "./silence.js";

const TREND_MINUTES = 15;
const OPEN_BAND_UGM3 = 200;
const REASSURING = ["good", "fair"];

/** A doubted sensor may still warn, but never reassures. */
const isWithheld = ({ level, doubts }) => doubts.length > 0 && REASSURING.includes(level.name);

function silenceOf({ summary: { user, period, exposure }, isWearer }) {
  return whySilent({ ...user, period }, Boolean(exposure.current), isWearer);
}

export function headline(view) {
  if (view.outdated) return "No recent readings";
  if (!view.level) return silenceOf(view).title;
  return isWithheld(view) ? "May be wrong" : view.level.word;
}

export function hero(view) {
  const { current } = view.summary.exposure;
  if (!view.level) return silentHero(view);
  return h(
    `section.hero.${isWithheld(view) ? "doubted" : view.level.name}`,
    h(
      "div.level-now",
      h("div", h("h2", headline(view)), h("p", `PM2.5 in ${UNIT}`)),
      h("p.reading", amount(current.pm25)),
    ),
    !isWithheld(view) && scale(view.level, current.pm25),
    view.doubts.map((doubt) => h("p.outlook.doubt", icon("unknown"), doubt)),
    isWarned(view)
      ? h("p.outlook", icon("warning"), chanceInWords(chanceOf(view)))
      : !view.doubts.length && trend(view),
  );
}

function silentHero(view) {
  const { current } = view.summary.exposure;
  const { advice, isExpected } = silenceOf(view);
  // If only the answer has aged, nothing is known to be wrong with the sensor.
  const isSensorSilent = !view.outdated && (!current || current.stale);
  const sentences = [
    isSensorSilent ? advice : "The air now is unknown.",
    current && `The last reading was ${amount(current.pm25)} ${UNIT}, ${ago(view.ageMinutes)}.`,
  ];
  const title = h("h2", icon(isExpected ? "clock" : "unknown"), headline(view));
  return h("section.hero.unknown", title, h("p", sentences.filter(Boolean).join(" ")));
}

function scale(level, pm25) {
  const rank = LEVELS.indexOf(level);
  const within = Math.min(1, (pm25 - level.from) / Math.min(level.to - level.from, OPEN_BAND_UGM3));
  return h(
    "div.scale",
    { role: "img", "aria-label": `Level ${rank + 1} of ${LEVELS.length}` },
    LEVELS.map((_, index) => h(index <= rank ? "i.reached" : "i")),
    h("b", { style: { "--position": `${(100 * (rank + within)) / LEVELS.length}%` } }),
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
