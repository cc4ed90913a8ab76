// The forecast's track record.

import { h } from "../kit/dom.js";
import { percent, UNIT } from "../kit/levels.js";
import { card, empty, loaded } from "../kit/parts.js";
import { duration } from "../kit/times.js";

const COLUMNS = ["Ahead", "Forecast’s error", "Error of “no\u00a0change”", "In its range"];

export function accuracyCard({ api, userId }) {
  const record = loaded(async () => {
    const { horizons, model } = await api.get(`/users/${userId}/forecast/accuracy`);
    if (!horizons.length)
      return empty("Nothing to check yet", "Forecasts are checked against the readings after them.");
    const heads = COLUMNS.map((name) => h("th", { scope: "col" }, name));
    const which = model.personal ? "the personal model" : "the shared model";
    return [
      h("table.scores", h("thead", h("tr", heads)), h("tbody", horizons.map(scoreRow))),
      h(
        "p.hint",
        `Mean errors in ${UNIT} of ${which}, run again on up to 7 days of readings that it never trained on.`,
      ),
    ];
  });
  return card("The forecast’s track record", record);
}

function scoreRow(score) {
  const tenths = (error) => error.toLocaleString(undefined, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  const cells = [tenths(score.mae), tenths(score.persistence_mae), percent(score.range_held)];
  return h(
    "tr",
    h("th", { scope: "row" }, duration(score.horizon_minutes)),
    cells.map((text) => h("td", text)),
  );
}
