"""What a phone shows. It states levels, and gives no medical advice."""

from collections.abc import Sequence
from datetime import timedelta

from breathzone.alerts.schemas import AlertRead

_HIGH_TITLES = {1: "PM2.5 is high", 2: "PM2.5 is very high", 3: "PM2.5 is extremely high"}
# Each from its chance upwards, as the app words them. A warning's chance is above a quarter.
_CHANCES = {
    0.9: "A very high chance",
    0.75: "A high chance",
    0.6: "About a two in three chance",
    0.4: "About an even chance",
    0: "About a one in three chance",
}


def title_and_body(alert: AlertRead, own_pm25: float | None) -> tuple[str, str]:
    """`own_pm25` is the wearer's own alert level, if they have set one."""
    peak, threshold, limit = _level(alert.peak), _level(alert.threshold), _limit(alert)
    match alert.kind, alert.outcome:
        case _, "withdrawn":
            return "Alert withdrawn", "The readings no longer show what your last alert said."
        case "high_now", None:
            own = _level(max(own_pm25 or 0, alert.threshold or 0))
            return _HIGH_TITLES[alert.level], f"It has reached {peak}. Your alert level is {own}."
        case "high_now", _:
            return "PM2.5 is back down", f"It is below your alert level again, after a peak of {peak}."
        case "forecast_high", None:
            chance = next(words for least, words in _CHANCES.items() if (alert.chance or 0) >= least)
            return "PM2.5 may be high soon", f"{chance} of passing {threshold} in the next half hour."
        case "forecast_high", _:
            return "High PM2.5 is no longer forecast", f"It is unlikely to pass {threshold} in the next half hour."
        case "limit_exceeded", None:
            return f"Over your {limit}", f"Your average PM2.5 is above {threshold}."
        case "limit_exceeded", _:
            return f"No longer over your {limit}", f"What was measured in that time no longer passes {threshold}."
        case _:
            return "Your sensor has gone quiet", "Nothing is being measured. Check that it is charged and connected."


def summing_up(alerts: Sequence[AlertRead], own_pm25: float | None) -> tuple[str, str]:
    """Put the episodes of a late upload in one message. The first leads it if it is still open."""
    if alerts[0].closed_at:
        title, sentences = "Your latest upload shows high PM2.5", []
    else:
        title, body = title_and_body(alerts[0], own_pm25)
        sentences, alerts = [body], alerts[1:]
    if highs := [alert for alert in alerts if alert.kind == "high_now"]:
        length = _duration(sum(((high.closed_at or high.opened_at) - high.opened_at for high in highs), timedelta()))
        spells = f"for {length}" if len(highs) == 1 else f"{len(highs)} times, for {length} in all"
        sentences.append(f"Earlier it was high {spells}, with a peak of {_level(max(h.peak or 0 for h in highs))}.")
    is_open = {_limit(alert): not alert.closed_at for alert in alerts[::-1] if alert.kind == "limit_exceeded"}
    sentences += [f"Your {limit} {'is' if still else 'was'} exceeded." for limit, still in is_open.items()]
    return title, " ".join(sentences)


def _level(pm25: float | None) -> str:
    return f"{round(pm25 or 0, 1):g} µg/m³"


def _limit(alert: AlertRead) -> str:
    return f"{alert.window_hours or 0:g}-hour limit"


def _duration(length: timedelta) -> str:
    hours, minutes = divmod(max(length // timedelta(minutes=1), 1), 60)
    return " ".join(f"{count} {unit}" for count, unit in [(hours, "h"), (minutes, "min")] if count)
