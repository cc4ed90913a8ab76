"""What a phone shows. It states levels, and gives no medical advice."""

from breathzone.alerts.schemas import AlertRead

_HIGH_TITLES = {1: "PM2.5 is high", 2: "PM2.5 is very high", 3: "PM2.5 is extremely high"}


def title_and_body(alert: AlertRead) -> tuple[str, str]:
    peak, threshold = (f"{round(pm25 or 0, 1):g} µg/m³" for pm25 in (alert.peak, alert.threshold))
    limit = f"{alert.window_hours or 0:g}-hour limit"
    match alert.kind, alert.closed_at:
        case "high_now", None:
            return _HIGH_TITLES[alert.level], f"It has reached {peak}. Your alert level is {threshold}."
        case "high_now", _:
            return "PM2.5 is back down", f"It is below your alert level again, after a peak of {peak}."
        case "forecast_high", None:
            return (
                "PM2.5 may be high soon",
                f"The forecast is {peak} within 30 minutes. Your alert level is {threshold}.",
            )
        case "forecast_high", _:
            return "High PM2.5 is no longer forecast", f"The forecast is below your alert level of {threshold}."
        case "limit_exceeded", None:
            return f"Over your {limit}", f"Your average PM2.5 is above {threshold}."
        case "limit_exceeded", _:
            return f"Back under your {limit}", f"Your measured average PM2.5 is below {threshold} again."
        case _:
            return "Your sensor has gone quiet", "Nothing is being measured. Check that it is charged and connected."
