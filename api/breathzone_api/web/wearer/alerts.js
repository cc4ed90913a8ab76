// Alerts in words.

import { h } from "../kit/dom.js";
import { button } from "../kit/forms.js";
import { amount, exact, span, UNIT } from "../kit/levels.js";
import { badge, card, empty, loaded, notice } from "../kit/parts.js";
import { clock, dayAndClock, duration, MINUTE } from "../kit/times.js";

const FIRST_SHOWN = 5;
const MOST_SHOWN = 1000;

function titleOf({ kind, threshold, window_hours: hours }) {
  if (kind === "high_now") return `Passed alert level ${exact(threshold)}`;
  if (kind === "forecast_high") return `Forecast to pass ${exact(threshold)}`;
  return kind === "limit_exceeded" ? `${span(hours)} limit of ${exact(threshold)} exceeded` : "Sensor silent";
}

export function openAlerts(alerts, zone) {
  const when = ({ kind, opened_at: opened }) => kind === "high_now" && ` at ${clock(opened, zone)}`;
  const ordered = alerts.toSorted((one, other) => one.window_hours - other.window_hours);
  return notice(
    "warning",
    ordered.map((alert) => h("span.line", h("strong", titleOf(alert)), when(alert))),
  );
}

export function alertsCard({ api, userId }, zone) {
  let limit = FIRST_SHOWN;
  const list = loaded(async () => {
    const { items, next } = await api.get(`/users/${userId}/alerts`, { limit });
    if (!items.length)
      return empty("No alerts so far", "High levels, passed limits and silent sensors are listed here.");
    const showMore = () => {
      limit = Math.min(4 * limit, MOST_SHOWN);
      return list.reload();
    };
    return [
      h(
        "ul.list",
        items.map((alert) => pastAlert(alert, zone)),
      ),
      next && limit < MOST_SHOWN && button("Show earlier alerts", showMore, { "data-place": "earlier alerts" }),
    ];
  });
  return card("Alerts", list);
}

function pastAlert(alert, zone) {
  const lasted = alert.closed_at && duration((Date.parse(alert.closed_at) - Date.parse(alert.opened_at)) / MINUTE);
  const ending = alert.outcome === "withdrawn" ? "withdrawn: the readings were corrected" : lasted;
  const facts = [dayAndClock(alert.opened_at, zone), ending, alert.peak && `peak ${amount(alert.peak)} ${UNIT}`];
  const line = facts.filter(Boolean).map((fact) => fact.replaceAll(" ", "\u00a0"));
  return h(
    "li.row",
    h("div", h("strong", titleOf(alert)), h("p.hint", line.join(" · "))),
    !alert.closed_at && badge("bad", "Open"),
  );
}
