"""Warn of high air that is forecast and not yet measured."""

from collections.abc import Sequence

import numpy as np

from breathzone.accounts.users.locking import lock_users
from breathzone.alerts.changes import Change, opening
from breathzone.alerts.levels import FORECAST_MINUTES, forecast_closes, forecast_opens
from breathzone.alerts.repository import open_alerts, save
from breathzone.alerts.standing import Standing, load_standing
from breathzone.forecasts.outlooks import ForecastInputs, Outlooks
from breathzone.forecasts.shape import HORIZONS_MINUTES, QUANTILES
from breathzone.kit.arrays import Doubles, Floats, Mask
from breathzone.kit.times import END_MINUTE
from breathzone.store.database import Database
from breathzone.store.subjects import Subjects

_NO_FORECAST = np.full((len(HORIZONS_MINUTES), len(QUANTILES)), np.nan, np.float32)


def _highest_medians(quantiles: Sequence[bytes]) -> Doubles:
    """Return the highest median that each `Outlook.quantiles` expects soon, or NaN where it is empty."""
    missing = _NO_FORECAST.tobytes()
    forecasts = np.frombuffer(b"".join([own or missing for own in quantiles]), np.float32)
    medians = forecasts.reshape(-1, *_NO_FORECAST.shape)[..., QUANTILES.index(0.5)]
    highest: Doubles = medians[:, np.array(HORIZONS_MINUTES) <= FORECAST_MINUTES].max(axis=1).astype(np.float64)
    return highest.round(3)


async def watch_forecasts(
    database: Database, users: Subjects, standing: Standing, inputs: ForecastInputs, outlooks: Sequence[Outlooks]
) -> bool:
    """`standing` is from the fold, and only picks whom to lock. Return whether there are messages to send."""
    forecasts = _highest_medians([own.moments[-1].quantiles for own in outlooks])
    latest, minute = inputs.histories[-1, :, -1], inputs.at_minutes[0]
    slots = np.flatnonzero(np.logical_or(*_verdicts(standing, forecasts, latest, minute)))
    if not len(slots):
        return False
    users, forecasts = users.take(slots.tolist()), forecasts[slots]
    async with database.across_tenants() as connection, connection.transaction():
        await lock_users(connection, users)
        standing = await load_standing(connection, users, minute - FORECAST_MINUTES)
        opens, closes = _verdicts(standing, forecasts, latest[slots], minute)
        changes = []
        for slot in np.flatnonzero(opens).tolist():
            details = {"peak": float(forecasts[slot]), "threshold": float(standing.wearers["threshold"][slot])}
            changes.append(opening(users.tenant_ids[slot], users.ids[slot], "forecast_high", minute, **details))
        ending = users.take(np.flatnonzero(closes).tolist())
        changes += [
            Change(ending.tenant_ids[slot], alert).closing(minute, pushed=True)
            for slot, alerts in (await open_alerts(connection, ending)).items()
            for alert in alerts
            if alert.kind == "forecast_high"
        ]
        return await save(connection, changes)


def _verdicts(standing: Standing, forecasts: Doubles, latest: Floats, minute: int) -> tuple[Mask, Mask]:
    thresholds, warning = standing.wearers["threshold"], standing.latest("forecast_high")
    quiet_minutes = minute - standing.latest("forecast_high", "high_now")["closed"]
    open_minutes = np.where(warning["closed"] == END_MINUTE, minute - warning["opened"], -1)
    return (
        forecast_opens(forecasts, latest, thresholds, quiet_minutes),
        forecast_closes(forecasts, latest, thresholds, open_minutes),
    )
