"""Bring the record of episodes into line at once, after minutes were corrected or a wearer's rules changed."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from uuid import UUID

from breathzone.accounts.users.changes import Touched
from breathzone.accounts.users.locking import lock_users
from breathzone.alerts.episodes import RECORD_MINUTES
from breathzone.alerts.past_rules import keep_past_rules
from breathzone.alerts.repository import open_alerts
from breathzone.alerts.review import review
from breathzone.kit.times import now_minute
from breathzone.kit.wakeups import Queue
from breathzone.store.database import Transaction
from breathzone.store.subjects import Subjects

_EVERYONE = "SELECT id FROM users WHERE tenant_id = $1"


async def correct_alerts(transaction: Transaction, touched: Touched) -> None:
    """Call once the correction is written, with what `touch_users` or `touch_wearers` returned."""
    oldest = now_minute() - RECORD_MINUTES
    slots = [slot for slot, last in enumerate(touched.last_minutes) if last >= oldest]
    first_minutes = [touched.first_minutes[slot] for slot in slots]
    await _review(transaction, touched.users.take(slots), first_minutes, is_corrected=True)


@asynccontextmanager
async def changing_rules(transaction: Transaction, user_ids: Sequence[UUID] | None = None) -> AsyncIterator[None]:
    """Change these users' alert level or limits inside this, or by default the tenant's.

    Their past keeps the rules that judged it, and open episodes end at once or go on under the new level.
    """
    connection, tenant_id = transaction.connection, transaction.tenant_id
    if user_ids is None:
        user_ids = [row[0] for row in await connection.fetch(_EVERYONE, tenant_id)]
    users = Subjects.of("user", tenant_id, list(set(user_ids)))
    users = users.take(await lock_users(connection, users))
    await keep_past_rules(connection, users)
    yield
    alerted = users.take(await open_alerts(connection, users))
    await _review(transaction, alerted, [now_minute()] * len(alerted), is_corrected=False)


async def _review(transaction: Transaction, users: Subjects, firsts: Sequence[int], *, is_corrected: bool) -> None:
    await transaction.session.flush()
    # The caller's scope may hide webhooks, and wearers whom their correction reaches.
    async with transaction.whole_tenant():
        if await review(transaction.connection, users, firsts, now_minute(), is_corrected=is_corrected):
            transaction.queues_to_wake.add(Queue.DELIVERY)
