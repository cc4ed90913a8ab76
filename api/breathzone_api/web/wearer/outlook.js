// The last hour, and the forecast that continues it.

import { curve, IN_TRANSIT } from "../charts/curve.js";
import { h } from "../kit/dom.js";
import { amount } from "../kit/levels.js";
import { card } from "../kit/parts.js";
import { clock, HOUR, MINUTE } from "../kit/times.js";
import { chanceInWords, chanceOf, isWarned } from "./chance.js";

export function outlookCard(view) {
  const { summary, now, answerMinutes, forecasts } = view;
  if (!summary.last_hour.length) return null;
  const zone = summary.user.timezone;
  const end = forecasts.length ? now + HOUR : now + MINUTE;
  const start = now - HOUR + MINUTE;
  const ticks = [
    { time: start, text: "−1 h" },
    { time: now - HOUR / 2, text: "−30 min" },
    { time: now, text: answerMinutes < 2 ? "Now" : clock(now, zone), strong: true },
    { time: now + HOUR / 2, text: "+30 min" },
    { time: now + HOUR, text: "+1 h" },
  ].filter(({ time }) => time <= end);
  const name = forecasts.length ? "The last hour and the next" : `The hour to ${clock(now, zone)}`;
  const measuredUntil = view.level ? now - IN_TRANSIT : end;
  const caveat = caveatOf(view);
  return card(
    name,
    curve({
      name: "Recent levels and forecast",
      zone,
      start,
      measuredUntil,
      end,
      ticks,
      minutes: summary.last_hour,
      forecasts,
    }),
    forecasts.length > 0 &&
      h(
        "ul.horizons",
        forecasts.map((forecast) => horizon(forecast, zone)),
      ),
    chanceOf(view) && !isWarned(view) && !view.doubts.length && h("p.chance", `${chanceInWords(chanceOf(view))}.`),
    caveat && h("p.hint", caveat),
  );
}

const horizon = ({ time, pm25, low, high }, zone) =>
  h("li", h("small", clock(time, zone)), h("strong", amount(pm25)), h("small", `${amount(low)}–${amount(high)}`));

function caveatOf({ summary: { forecast }, level, doubts }) {
  if (!level || forecast.unavailable === "stale_data") return "There is no forecast without recent readings.";
  if (forecast.unavailable) return "The forecast starts after ten minutes of readings.";
  if (doubts.length) return "The forecast rests on readings that are in doubt.";
  return forecast.model.name === "persistence" && "The forecast model is unavailable, so this repeats the last value.";
}
