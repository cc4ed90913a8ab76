// A period's result and verdict, in words.

import { exact, percent, span, windowMean } from "../kit/levels.js";
import { badge } from "../kit/parts.js";

const LONGEST_SHIFT_MINUTES = 16 * 60;
const WHY_NOT_VALID = {
  not_started: "To come",
  in_progress: "Under way",
  excluded: "Too much excluded",
  no_data: "No readings",
  low_coverage: "Too little data",
};

export const isShift = ({ minutes }) => minutes <= LONGEST_SHIFT_MINUTES;
export const hasEnded = ({ end }) => Date.parse(end) <= Date.now();

/** Its tone and its words. A shift that is valid before its end has no final verdict yet. */
export function verdictOf(period) {
  if (period.status === "exceeded") return ["bad", "Exceeded"];
  if (period.status !== "within") return ["unknown", WHY_NOT_VALID[period.invalid_reason]];
  return hasEnded(period) ? ["good", "Within limits"] : ["unknown", "Within so far"];
}

export const verdictBadge = (period) => badge(...verdictOf(period));
export const eightHourAverage = ({ twa_8h: mean, limit_8h: limit }) => windowMean({ mean, limit });

/** Why it has its verdict, as a sentence. */
export function groundsOf(period, validCoverage) {
  const { status, twa_8h: average, limit_8h: limit, invalid_reason: reason } = period;
  if (status === "exceeded") return period.exceedances.map((each) => exceedanceInWords(each, period)).join(" ");
  if (status === "within")
    return average !== null && limit
      ? `Its 8 h average of ${exact(average)} is within the limit of ${exact(limit)}.`
      : "No limit whose averaging time fits inside it was exceeded.";
  if (reason === "not_started") return "It has not started.";
  const measured = `${percent(period.coverage)} of it is measured, and a verdict needs ${percent(validCoverage)}.`;
  if (reason === "in_progress") return `It is under way. So far ${measured}`;
  return reason === "excluded" ? `${measured} The excluded time would have made that up.` : measured;
}

export const levelOver = ({ level, limit }) => windowMean({ mean: level, limit });

function exceedanceInWords(exceedance, period) {
  const { hours, limit, level } = exceedance;
  const isOfWholeShift = hours === 8 && isShift(period);
  const what = isOfWholeShift ? "8 h average of" : `highest ${span(hours)} mean of`;
  const isLowerBound = isOfWholeShift && level !== period.twa_8h;
  return `Its ${what} ${isLowerBound ? "at least " : ""}${levelOver(exceedance)} is above the limit of ${exact(limit)}.`;
}
