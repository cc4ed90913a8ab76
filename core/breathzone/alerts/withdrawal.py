"""End the open episodes that rest on readings which were deleted, or turned out to be someone else's."""

from breathzone.accounts.users.limit_checks import withdraw_checks
from breathzone.alerts.changes import Change
from breathzone.alerts.repository import open_alerts, save
from breathzone.alerts.schemas import AlertRead
from breathzone.exposure.figures import rolling_levels
from breathzone.forecasts.outlooks import AHEAD_MINUTES
from breathzone.kit.times import HOUR_MINUTES, floor_minute, now_minute
from breathzone.kit.wakeups import Queue
from breathzone.record.minutes.loading import STRETCH_MINUTES, load
from breathzone.store.database import Connection, Transaction
from breathzone.store.subjects import Subjects


async def withdraw_unfounded(transaction: Transaction, users: Subjects) -> None:
    """The users must be locked. A withdrawn episode has no length, so corrected readings can open it afresh."""
    connection, changes = transaction.connection, []
    for slot, alerts in (await open_alerts(connection, users)).items():
        wearer = users.take([slot])
        for alert in alerts:
            if await _is_unfounded(connection, wearer, alert):
                closed = Change(transaction.tenant_id, alert).closing(floor_minute(alert.opened_at), "withdrawn")
                changes.append(closed.then(closed.event, peak=None))
                await withdraw_checks(connection, wearer, [0])
    if await save(connection, changes):
        transaction.queues_to_wake.add(Queue.DELIVERY)


async def _is_unfounded(connection: Connection, wearer: Subjects, alert: AlertRead) -> bool:
    """Say whether no minute, or no window of a limit, has been above the threshold since the episode opened."""
    if alert.kind not in ("high_now", "limit_exceeded") or alert.threshold is None:
        return False
    length = round(alert.window_hours * HOUR_MINUTES) if alert.window_hours else 1
    first, last = floor_minute(alert.opened_at) + 1, now_minute() + 1 + AHEAD_MINUTES
    for earliest_end in range(first, last + 1, STRETCH_MINUTES):
        start, end = earliest_end - length, min(earliest_end + STRETCH_MINUTES, last)
        means = (await load(connection, wearer, start, end)).values("mean", start, end)[0]
        if (rolling_levels(means, length)[0] > alert.threshold).any():
            return False
    return True
