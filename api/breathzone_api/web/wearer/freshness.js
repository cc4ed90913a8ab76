// What an answer still says, now that time has passed.

import { levelOf } from "../kit/levels.js";
import { MINUTE } from "../kit/times.js";

export const STALE_AFTER_MINUTES = 15;

/**
 * Ages add the server's own figure to the time since the answer came, so a phone's wrong clock does not matter.
 * `level` is null unless the reading is fresh. `outdated` means that the whole answer is too old to go by.
 */
export function aged({ summary, arrivedAt }) {
  // The stream's `at` is the end of the minute that was open.
  const now = Date.parse(summary.at) - MINUTE;
  // A clock that was set back must not make an old answer young.
  const answerMinutes = Math.abs(Date.now() - arrivedAt) / MINUTE;
  const { current } = summary.exposure;
  const ageMinutes = current && (now - Date.parse(current.time)) / MINUTE + answerMinutes;
  const fresh = current && !current.stale && ageMinutes <= STALE_AFTER_MINUTES;
  const toCome = ({ time }) => Date.parse(time) > now + answerMinutes * MINUTE;
  return {
    summary,
    now,
    answerMinutes,
    ageMinutes,
    outdated: answerMinutes > STALE_AFTER_MINUTES,
    level: fresh ? levelOf(current.pm25) : null,
    forecasts: fresh ? summary.forecast.forecasts.filter(toCome) : [],
  };
}
