"""Bring the record of episodes into line after minutes were corrected."""

from breathzone.accounts.users.changes import Touched
from breathzone.alerts.withdrawal import withdraw_unfounded
from breathzone.store.database import Transaction


async def correct_alerts(transaction: Transaction, touched: Touched) -> None:
    """Call once the correction is written, with what `touch_users` or `touch_wearers` returned."""
    await transaction.session.flush()
    async with transaction.whole_tenant():
        await withdraw_unfounded(transaction, touched.users)
