"""Bring the record of episodes into line at once, after minutes were corrected or a wearer's rules changed."""

from collections.abc import Sequence
from uuid import UUID

from breathzone.accounts.users.changes import Touched
from breathzone.accounts.users.locking import lock_users
from breathzone.alerts.episodes import RECORD_MINUTES
from breathzone.alerts.review import review
from breathzone.kit.times import now_minute
from breathzone.kit.wakeups import Queue
from breathzone.store.database import Transaction
from breathzone.store.subjects import Subjects


async def correct_alerts(transaction: Transaction, touched: Touched) -> None:
    """Call once the correction is written, with what `touch_users` or `touch_wearers` returned."""
    oldest = now_minute() - RECORD_MINUTES
    slots = [slot for slot, last in enumerate(touched.last_minutes) if last >= oldest]
    first_minutes = [touched.first_minutes[slot] for slot in slots]
    await _review(transaction, touched.users.take(slots), first_minutes, is_corrected=True)


async def apply_new_rules(transaction: Transaction, user_ids: Sequence[UUID]) -> None:
    """End the episodes of a level or a limit that these users no longer have."""
    users = Subjects.of("user", transaction.tenant_id, user_ids)
    users = users.take(await lock_users(transaction.connection, users))
    await _review(transaction, users, [now_minute()] * len(users), is_corrected=False)


async def _review(transaction: Transaction, users: Subjects, firsts: Sequence[int], *, is_corrected: bool) -> None:
    await transaction.session.flush()
    # The caller's scope may hide webhooks, and wearers whom their correction reaches.
    async with transaction.whole_tenant():
        if await review(transaction.connection, users, firsts, now_minute(), is_corrected=is_corrected):
            transaction.queues_to_wake.add(Queue.DELIVERY)
