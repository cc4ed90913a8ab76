"""Correct the alerts of locked users."""

from breathzone.accounts.users.changes import Touched
from breathzone.alerts.corrections import correct_alerts
from breathzone.kit.times import END_MINUTE
from breathzone.store.database import Transaction
from breathzone.store.subjects import Subjects


async def withdraw_unfounded(transaction: Transaction, users: Subjects) -> None:
    await correct_alerts(transaction, Touched(users, [0] * len(users), [END_MINUTE] * len(users), b""))
