"""Web Push, which brings a wearer's alerts to a locked phone."""

from uuid import UUID

from sqlalchemy import text
from sqlmodel import col

from breathzone.alerts.delivery import push, subscriptions
from breathzone.alerts.delivery.addresses import check_destination
from breathzone.alerts.delivery.schemas import (
    PushKeyRead,
    PushRefusalRead,
    PushSubscriptionCreate,
    PushSubscriptionRead,
    PushTestRead,
)
from breathzone.kit.schemas import Page
from breathzone.kit.settings import settings
from breathzone.store.paging import page_of
from breathzone.store.tables.accounts import User
from breathzone.store.tables.delivery import IS_REFUSED_PUSH, Delivery, PushSubscription
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import CallerDep, ContextDep, PagingQuery, TransactionDep

router = guarded_router("push")


@router.get("/push/key", openapi_extra=allow("viewer", "user", scoped=True, blinded=True))
async def get_push_key(context: ContextDep) -> PushKeyRead:
    async with context.backends.database.across_tenants() as connection:
        return PushKeyRead(public_key=(await push.Pusher.load(connection)).public_key)


@router.post(
    "/users/{user_id}/push-subscriptions",
    status_code=201,
    openapi_extra=allow("manager", "user", scoped=True, blinded=True),
)
async def create_push_subscription(
    context: ContextDep, caller: CallerDep, user_id: UUID, wanted: PushSubscriptionCreate
) -> PushSubscriptionRead:
    """It ends with the last key that posted it. The same endpoint again gives the same `id`.

    An endpoint that its push service has called gone is refused, with 409 `subscription_gone`: subscribe afresh.
    """
    await check_destination(wanted.endpoint, allow_private=settings().allow_private_webhooks)
    async with context.backends.database.transaction(caller.tenant_id, caller.key_id, caller.scope) as transaction:
        return PushSubscriptionRead.of(await subscriptions.subscribe(transaction, user_id, caller.key_id, wanted))


@router.get("/users/{user_id}/push-subscriptions", openapi_extra=allow("viewer", "user", scoped=True, blinded=True))
async def list_push_subscriptions(
    transaction: TransactionDep, user_id: UUID, paging: PagingQuery
) -> Page[PushSubscriptionRead]:
    await transaction.require(User, user_id)
    live = PushSubscription.user_id == user_id, col(PushSubscription.gone_at).is_(None)
    rows, cursor = await page_of(transaction, PushSubscription, paging, *live)
    return Page(items=list(map(PushSubscriptionRead.of, rows)), next=cursor)


@router.delete(
    "/users/{user_id}/push-subscriptions/{subscription_id}",
    status_code=204,
    openapi_extra=allow("manager", "user", scoped=True, blinded=True),
)
async def delete_push_subscription(transaction: TransactionDep, user_id: UUID, subscription_id: UUID) -> None:
    await subscriptions.unsubscribe(transaction, user_id, subscription_id)


@router.post(
    "/users/{user_id}/push-subscriptions/{subscription_id}/test",
    openapi_extra=allow("manager", "user", scoped=True, blinded=True),
)
async def send_test_push(context: ContextDep, caller: CallerDep, user_id: UUID, subscription_id: UUID) -> PushTestRead:
    """Send a message the way that a warning goes, and wait up to 20 seconds for the push service's answer."""
    return await subscriptions.send_test(context.backends.database, caller, user_id, subscription_id)


@router.get("/push/refusals", openapi_extra=allow("viewer", scoped=True))
async def list_push_refusals(transaction: TransactionDep, paging: PagingQuery) -> Page[PushRefusalRead]:
    """The last seven days' messages whose last attempt a push service refused, newest first."""
    rows, cursor = await page_of(transaction, Delivery, paging, text(IS_REFUSED_PUSH), newest_first=True)
    return Page(items=list(map(PushRefusalRead.of, rows)), next=cursor)
