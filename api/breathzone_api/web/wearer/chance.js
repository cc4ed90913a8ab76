// The chance of high air, in words.

import { exact } from "../kit/levels.js";

// Each holds for chances below its number.
const WORDS = [
  [0.1, "Very little chance"],
  [0.25, "A small chance"],
  [0.4, "About a one in three chance"],
  [0.6, "About an even chance"],
  [0.75, "About a two in three chance"],
  [0.9, "A high chance"],
  [Infinity, "A very high chance"],
];
// Half an hour from a forecast that is older than this is no longer the next half hour.
const LONGEST_AGE_MINUTES = 5;

export function chanceInWords({ chance, level, within_minutes: minutes }) {
  const [, words] = WORDS.find(([below]) => chance < below);
  return `${words} of passing ${exact(level)} in the next ${minutes === 30 ? "half hour" : `${minutes} minutes`}`;
}

/** The forecast's `high`, while it is worth saying: the level has not yet been passed. */
export function chanceOf({ summary: { forecast, exposure }, level, answerMinutes }) {
  const { high } = forecast;
  return level && high && exposure.current.pm25 <= high.level && answerMinutes <= LONGEST_AGE_MINUTES ? high : null;
}

export function isWarned(view) {
  const high = chanceOf(view);
  return Boolean(high) && (high.warn || view.summary.alerts.some(({ kind }) => kind === "forecast_high"));
}
