// The forecast's track record.

import { h } from "../kit/dom.js";
import { count, exact, percent, UNIT } from "../kit/levels.js";
import { card, empty, figures, loaded, plainTable } from "../kit/parts.js";
import { dateOf, datesInWords, duration } from "../kit/times.js";

const COLUMNS = ["Ahead", "Forecast’s error", "Error of “no\u00a0change”", "In its range"];

export function accuracyCard({ api, userId }, zone) {
  const region = loaded(async () => {
    const record = await api.get(`/users/${userId}/forecast/accuracy`);
    if (!record.horizons.length)
      return empty("Nothing to check yet", "Forecasts are checked against the readings after them.");
    const dates = datesInWords(dateOf(record.start, zone), dateOf(record.end, zone));
    const model = record.model.personal ? "personal" : "shared";
    return [
      record.warnings && warningsOf(record.warnings),
      plainTable(COLUMNS, record.horizons.map(scoreRow), "scores"),
      h(
        "p.hint",
        `From ${count(record.count, "forecast")} for ${dates}, made again by the ${model} model on readings that it ` +
          `never trained on. Errors are means, in ${UNIT}.`,
      ),
    ];
  });
  return card("The forecast’s track record", region);
}

function warningsOf({ level, came_true: cameTrue, false_alarms: falseAlarms, missed }) {
  if (!(cameTrue + falseAlarms + missed))
    return h("p", `It gave no warning of passing ${exact(level)}, and missed no rise past it.`);
  return h(
    "div.stack.warnings",
    h("h3", `Warnings of passing ${exact(level)}`),
    figures(["Came true", `${cameTrue}`], ["False alarms", `${falseAlarms}`], ["Rises missed", `${missed}`]),
    h("p.hint", "Warnings are counted while the air was above half that level."),
  );
}

function scoreRow(score) {
  const tenths = (error) => error.toLocaleString(undefined, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  return [duration(score.horizon_minutes), tenths(score.mae), tenths(score.persistence_mae), percent(score.range_held)];
}
