// The day so far, and the public indices.

import { h } from "../kit/dom.js";
import { amount, exact, LEVELS, percent, UNIT } from "../kit/levels.js";
import { card, figures } from "../kit/parts.js";

export function todayCard({ summary: { today, us_aqi: aqi, european_index: european }, level, doubts }) {
  const band = LEVELS.find(({ name }) => name === european.band);
  // An index rests on past hours, and would go on looking current after the sensor has stopped.
  const indices =
    level && !doubts.length
      ? [
          aqi.value !== null && ["US AQI, recent hours", aqi.value, aqi.category.replaceAll("_", " ")],
          band && ["European index, last hour", band.word],
        ].filter(Boolean)
      : [];
  const own = figures(
    ["Mean", exact(today.mean), UNIT],
    ["Highest minute", exact(today.peak), UNIT],
    ["Breathed in", amount(today.dose_ug), "µg"],
    ["Measured", percent(today.coverage), "of the time"],
  );
  return card(
    "Today so far",
    h(
      "div.list",
      today.mean === null ? h("p.hint", "No readings today.") : own,
      indices.length > 0 && figures(...indices),
    ),
  );
}
