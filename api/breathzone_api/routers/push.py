"""Web Push, which brings a wearer's alerts to a locked phone."""

from uuid import UUID

from breathzone.alerts.delivery import push
from breathzone.alerts.delivery.addresses import check_destination
from breathzone.alerts.delivery.schemas import PushKeyRead, PushSubscriptionCreate, PushSubscriptionRead
from breathzone.kit.schemas import Page
from breathzone.kit.settings import settings
from breathzone.store.paging import page_of
from breathzone.store.tables.accounts import User
from breathzone.store.tables.delivery import PushSubscription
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
    """It ends with the key that made it. The same endpoint again gives the same `id`."""
    await check_destination(wanted.endpoint, allow_private=settings().allow_private_webhooks)
    async with context.backends.database.transaction(caller.tenant_id, caller.key_id) as transaction:
        return PushSubscriptionRead.of(await push.subscribe(transaction, user_id, caller.key_id, wanted))


@router.get("/users/{user_id}/push-subscriptions", openapi_extra=allow("viewer", "user", scoped=True, blinded=True))
async def list_push_subscriptions(
    transaction: TransactionDep, user_id: UUID, paging: PagingQuery
) -> Page[PushSubscriptionRead]:
    await transaction.get(User, user_id)
    rows, cursor = await page_of(transaction, PushSubscription, paging, PushSubscription.user_id == user_id)
    return Page(items=list(map(PushSubscriptionRead.of, rows)), next=cursor)


@router.delete(
    "/users/{user_id}/push-subscriptions/{subscription_id}",
    status_code=204,
    openapi_extra=allow("manager", "user", scoped=True, blinded=True),
)
async def delete_push_subscription(transaction: TransactionDep, user_id: UUID, subscription_id: UUID) -> None:
    await push.unsubscribe(transaction, user_id, subscription_id)
