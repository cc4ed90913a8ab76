"""Webhooks, which receive a tenant's alerts."""

from uuid import UUID

from breathzone.alerts.delivery import webhooks
from breathzone.alerts.delivery.addresses import check_destination
from breathzone.alerts.delivery.schemas import (
    DeliveryRead,
    WebhookCreate,
    WebhookRead,
    WebhookUpdate,
    WebhookWithSecret,
)
from breathzone.kit.schemas import Page
from breathzone.kit.settings import settings
from breathzone.store.paging import page_of
from breathzone.store.tables.delivery import Delivery, Webhook
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import CallerDep, ContextDep, PagingQuery, TransactionDep

router = guarded_router("webhooks")


@router.post("/webhooks", status_code=201, openapi_extra=allow("manager"))
async def create_webhook(context: ContextDep, caller: CallerDep, wanted: WebhookCreate) -> WebhookWithSecret:
    """The secret is shown only in this answer."""
    # Before the transaction, so that a slow name server holds no connection.
    await check_destination(wanted.url, allow_private=settings().allow_private_webhooks)
    async with context.backends.database.transaction(caller.tenant_id, caller.key_id, caller.scope) as transaction:
        return WebhookWithSecret.of(await webhooks.create(transaction, wanted))


@router.get("/webhooks", openapi_extra=allow("manager"))
async def list_webhooks(transaction: TransactionDep, paging: PagingQuery) -> Page[WebhookRead]:
    rows, cursor = await page_of(transaction, Webhook, paging)
    return Page(items=list(map(WebhookRead.of, rows)), next=cursor)


@router.get("/webhooks/{webhook_id}", openapi_extra=allow("manager"))
async def get_webhook(transaction: TransactionDep, webhook_id: UUID) -> WebhookRead:
    return WebhookRead.of(await transaction.get(Webhook, webhook_id))


@router.patch("/webhooks/{webhook_id}", openapi_extra=allow("manager"))
async def update_webhook(
    context: ContextDep, caller: CallerDep, webhook_id: UUID, change: WebhookUpdate
) -> WebhookRead:
    if change.url:
        await check_destination(change.url, allow_private=settings().allow_private_webhooks)
    async with context.backends.database.transaction(caller.tenant_id, caller.key_id, caller.scope) as transaction:
        return WebhookRead.of(await webhooks.update(transaction, webhook_id, change))


@router.delete("/webhooks/{webhook_id}", status_code=204, openapi_extra=allow("manager"))
async def delete_webhook(transaction: TransactionDep, webhook_id: UUID) -> None:
    await webhooks.delete(transaction, webhook_id)


@router.post("/webhooks/{webhook_id}/rotate", openapi_extra=allow("manager"))
async def rotate_webhook_secret(transaction: TransactionDep, webhook_id: UUID) -> WebhookWithSecret:
    """For 24 hours, each message is signed with the old secret as well."""
    return WebhookWithSecret.of(await webhooks.rotate(transaction, webhook_id))


@router.post("/webhooks/{webhook_id}/ping", status_code=202, openapi_extra=allow("manager"))
async def ping_webhook(transaction: TransactionDep, webhook_id: UUID) -> DeliveryRead:
    """Send a signed test message, once. Its result appears among the deliveries."""
    return DeliveryRead.of(await webhooks.ping(transaction, webhook_id))


@router.get("/webhooks/{webhook_id}/deliveries", openapi_extra=allow("manager"))
async def list_deliveries(transaction: TransactionDep, webhook_id: UUID, paging: PagingQuery) -> Page[DeliveryRead]:
    """The last seven days', newest first."""
    await transaction.require(Webhook, webhook_id)
    rows, cursor = await page_of(transaction, Delivery, paging, Delivery.webhook_id == webhook_id, newest_first=True)
    return Page(items=list(map(DeliveryRead.of, rows)), next=cursor)
