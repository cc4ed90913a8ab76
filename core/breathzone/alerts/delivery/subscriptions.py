"""The phones that a wearer's warnings go to."""

import asyncio
import time
from typing import Any
from uuid import UUID

import msgspec
from sqlmodel import col, select

from breathzone.accounts.keys.callers import Caller
from breathzone.alerts.delivery.schemas import PushSubscriptionCreate, PushTestRead, from_base64url
from breathzone.kit.errors import Conflict, NotFound
from breathzone.kit.wakeups import Queue
from breathzone.store.database import Database, Transaction
from breathzone.store.tables.accounts import User
from breathzone.store.tables.delivery import Delivery, PushSubscription

# And as many that are gone.
MAX_SUBSCRIPTIONS = 10
# Longer than one attempt can take.
TEST_WAIT_S = 20
_TEST_POLL_S = 0.2
_TEST = {"title": "Breathzone", "body": "This is a test. Warnings reach this phone.", "tag": "test", "alert": None}
_TEST_UNDER_WAY = """
SELECT id FROM deliveries WHERE tenant_id = $1 AND push_subscription_id = $2 AND event = 'ping' AND status = 'pending'
"""
_OUTCOME = "SELECT status, response_status, error FROM deliveries WHERE tenant_id = $1 AND id = $2"


async def subscribe(
    transaction: Transaction, user_id: UUID, key_id: UUID, wanted: PushSubscriptionCreate
) -> PushSubscription:
    """Browsers drop subscriptions without telling anyone, so the oldest make room."""
    await transaction.get(User, user_id, lock=True)
    query = select(PushSubscription).where(
        PushSubscription.tenant_id == transaction.tenant_id, PushSubscription.user_id == user_id
    )
    known = {row.endpoint: row for row in await transaction.session.exec(query.order_by(col(PushSubscription.id)))}
    values: dict[str, Any] = {
        "key_id": key_id,
        "p256dh": from_base64url(wanted.keys.p256dh),
        "auth": from_base64url(wanted.keys.auth),
    }
    if same := known.get(wanted.endpoint):
        if same.gone_at:
            raise Conflict(
                "The push service says that this address is gone. Subscribe afresh.", code="subscription_gone"
            )
        return same.sqlmodel_update(values)
    live = [row for row in known.values() if not row.gone_at]
    gone = [row for row in known.values() if row.gone_at]
    for oldest in live[: 1 - MAX_SUBSCRIPTIONS] + gone[:-MAX_SUBSCRIPTIONS]:
        await transaction.session.delete(oldest)
    subscription = PushSubscription(
        tenant_id=transaction.tenant_id, user_id=user_id, endpoint=wanted.endpoint, **values
    )
    transaction.session.add(subscription)
    return subscription


async def unsubscribe(transaction: Transaction, user_id: UUID, subscription_id: UUID) -> None:
    subscription = await _own(transaction, user_id, subscription_id)
    if not subscription.gone_at:
        await transaction.session.delete(subscription)


async def send_test(database: Database, caller: Caller, user_id: UUID, subscription_id: UUID) -> PushTestRead:
    async with database.transaction(caller.tenant_id, caller.key_id, caller.scope) as transaction:
        delivery_id = await _queue_test(transaction, await _own(transaction, user_id, subscription_id))
    ends_s = time.monotonic() + TEST_WAIT_S
    while time.monotonic() < ends_s:
        await asyncio.sleep(_TEST_POLL_S)
        async with database.reading(caller.tenant_id, caller.scope) as connection:
            outcome = await connection.fetchrow(_OUTCOME, caller.tenant_id, delivery_id)
        if outcome is None:
            raise NotFound("subscription")
        status, response_status, error = outcome
        if status != "pending":
            return PushTestRead(delivered=status == "delivered", response_status=response_status, error=error)
    return PushTestRead(delivered=False, response_status=None, error="not_sent")


async def _queue_test(transaction: Transaction, subscription: PushSubscription) -> UUID:
    """Tests that overlap share one message, so that they cannot crowd out warnings."""
    under_way: UUID | None = await transaction.connection.fetchval(
        _TEST_UNDER_WAY, transaction.tenant_id, subscription.id
    )
    if under_way:
        return under_way
    moment = await transaction.now()
    delivery = Delivery(
        tenant_id=transaction.tenant_id,
        lane_id=transaction.tenant_id,
        push_subscription_id=subscription.id,
        user_id=subscription.user_id,
        event="ping",
        payload=msgspec.json.encode(_TEST).decode(),
        created_at=moment,
        due_at=moment,
    )
    transaction.session.add(delivery)
    transaction.queues_to_wake.add(Queue.DELIVERY)
    return delivery.id


async def _own(transaction: Transaction, user_id: UUID, subscription_id: UUID) -> PushSubscription:
    key = {"tenant_id": transaction.tenant_id, "id": subscription_id}
    subscription = await transaction.session.get(PushSubscription, key, with_for_update={"key_share": True})
    if subscription is None or subscription.user_id != user_id:
        raise NotFound("subscription")
    return subscription
