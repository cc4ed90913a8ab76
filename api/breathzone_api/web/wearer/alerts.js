// Alerts in words.

import { h } from "../kit/dom.js";
import { button } from "../kit/forms.js";
import { exact, span, UNIT, windowMean } from "../kit/levels.js";
import { badge, card, empty, list, listRow, loaded, notice } from "../kit/parts.js";
import { dayAndClock, duration, minutesBetween, recentTime } from "../kit/times.js";

const FIRST_SHOWN = 5;
const MOST_SHOWN = 1000;
const OUTCOMES = {
  no_data: "the readings stopped, so it may have gone on",
  level_changed: "ended when the alert level was changed",
  limit_removed: "ended when the limit was removed",
  unassigned: "ended when the sensor was handed back",
  expired: "lapsed",
  withdrawn: "withdrawn: the readings were corrected",
};

function titleOf({ kind, threshold, window_hours: hours }) {
  if (kind === "high_now") return `Passed alert level ${exact(threshold)}`;
  if (kind === "forecast_high") return `Warned that it might pass ${exact(threshold)}`;
  return kind === "limit_exceeded" ? `${span(hours)} limit of ${exact(threshold)} exceeded` : "Sensor silent";
}

/** Worded from the level and the limits that are on show, so that the screen cannot disagree with itself. */
export function openAlerts({ summary: { alerts, exposure, time_left: lefts, user }, level, outdated, isWearer }) {
  if (outdated) return null;
  const opened = (alert) => recentTime(alert.opened_at, user.timezone);
  const line = (title, alert) => h("span.line", h("strong", title), alert && ` since ${opened(alert)}`);
  const high = alerts.find(({ kind }) => kind === "high_now");
  const isStillHigh = high && level && exposure.current.pm25 > high.threshold;
  const urgent = exposure.windows
    .filter((_, index) => lefts[index].prospect === "exceeded")
    .map(({ hours, limit }) => ({ kind: "limit_exceeded", window_hours: hours, threshold: limit }))
    .map((exceeded) =>
      line(
        titleOf(exceeded),
        alerts.find((alert) => titleOf(alert) === titleOf(exceeded)),
      ),
    );
  if (isStillHigh) urgent.unshift(line(`Above ${alertLevelInWords(high.threshold, user, isWearer)}`, high));
  const since = level ? "It has come back down." : "There is no reading to say that it has ended.";
  return [
    urgent.length > 0 && notice("warning", urgent),
    high &&
      !isStillHigh &&
      notice("clock", h("strong", `Was above ${exact(high.threshold)}`), ` from ${opened(high)}. ${since}`),
  ];
}

function alertLevelInWords(level, { own_alert_pm25: own, tenant_alert_pm25: given }, isWearer) {
  if (own == null || own === given) return `the alert level of ${exact(level)}`;
  const whose = isWearer ? "your" : "their";
  return level === own
    ? `${whose} own alert level of ${exact(own)} (the coordinator’s is ${exact(given)})`
    : `the coordinator’s alert level of ${exact(level)} (${whose} own is ${exact(own)})`;
}

export function alertsCard({ api, userId }, zone) {
  let limit = FIRST_SHOWN;
  const region = loaded(async () => {
    const { items, next } = await api.get(`/users/${userId}/alerts`, { limit });
    if (!items.length)
      return empty("No alerts so far", "High levels, passed limits and silent sensors are listed here.");
    const showMore = () => {
      limit = Math.min(4 * limit, MOST_SHOWN);
      return region.reload();
    };
    return [
      list(items.map((alert) => pastAlert(alert, zone))),
      next && limit < MOST_SHOWN && button("Show earlier alerts", showMore, { "data-focus": "earlier alerts" }),
    ];
  });
  return card("Alerts", region);
}

function pastAlert(alert, zone) {
  const facts = [
    dayAndClock(alert.opened_at, zone),
    alert.closed_at && alert.outcome !== "withdrawn" && duration(minutesBetween(alert.opened_at, alert.closed_at)),
    alert.peak && `peak\u00a0${windowMean({ mean: alert.peak, limit: alert.threshold })}\u00a0${UNIT}`,
    OUTCOMES[alert.outcome],
    alert.late && "found afterwards, from readings that came late",
  ];
  return listRow(titleOf(alert), facts, !alert.closed_at && badge("bad", "Open"));
}
