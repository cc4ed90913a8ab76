// What an answer still says, now that time has passed.

import { levelOf } from "../kit/levels.js";
import { MINUTE } from "../kit/times.js";

export const STALE_AFTER_MINUTES = 15;

/**
 * The view is what every part of the home screen is drawn from.
 * Ages add the server's own figure to the time since the answer came, so a phone's wrong clock does not matter.
 * `level` is null unless the reading is fresh. `outdated` means that the whole answer is too old to go by.
 */
export function viewOf({ summary, arrivedAt }) {
  // The stream's `at` is the end of the minute that was open.
  const now = Date.parse(summary.at) - MINUTE;
  // A clock that was set back must not make an old answer young.
  const answerMinutes = Math.abs(Date.now() - arrivedAt) / MINUTE;
  const minutesSince = (time) => (now - Math.floor(Date.parse(time) / MINUTE) * MINUTE) / MINUTE + answerMinutes;
  const { current } = summary.exposure;
  // A slow sensor's reading holds until its next, so `time` may be well after `measured_at`.
  const fresh = current && !current.stale && minutesSince(current.time) <= STALE_AFTER_MINUTES;
  return {
    summary,
    now,
    answerMinutes,
    ageMinutes: current && minutesSince(current.measured_at),
    outdated: answerMinutes > STALE_AFTER_MINUTES,
    level: fresh ? levelOf(current.pm25) : null,
    forecasts: fresh ? summary.forecast.forecasts.filter(({ time }) => minutesSince(time) < 0) : [],
    doubts: fresh ? [...new Set(summary.doubts.map(({ detail }) => detail))] : [],
  };
}
