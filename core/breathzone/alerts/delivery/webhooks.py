"""Manage a tenant's webhooks, and sign what is sent to them as Standard Webhooks."""

import secrets
from base64 import b64encode
from collections.abc import Iterable
from datetime import datetime, timedelta
from uuid import UUID

import standardwebhooks
from sqlmodel import func, select

from breathzone.alerts.delivery.outbox import webhook_payload
from breathzone.alerts.delivery.schemas import WebhookCreate, WebhookUpdate
from breathzone.kit.errors import Conflict
from breathzone.kit.times import now
from breathzone.kit.wakeups import Queue
from breathzone.store.audit.service import record
from breathzone.store.database import Transaction
from breathzone.store.tables.accounts import Group, Tenant
from breathzone.store.tables.delivery import Delivery, Webhook

MAX_WEBHOOKS = 10
SECRET_OVERLAP = timedelta(hours=24)


async def create(transaction: Transaction, wanted: WebhookCreate) -> Webhook:
    await transaction.session.get(Tenant, transaction.tenant_id, with_for_update={"key_share": True})
    count = select(func.count()).where(Webhook.tenant_id == transaction.tenant_id)
    if (await transaction.session.exec(count)).one() >= MAX_WEBHOOKS:
        raise Conflict(f"A tenant may have {MAX_WEBHOOKS} webhooks. Delete one first.", code="too_many_webhooks")
    if wanted.group_id:
        await transaction.require(Group, wanted.group_id)
    webhook = Webhook(tenant_id=transaction.tenant_id, secret=_new_secret(), **wanted.model_dump())
    transaction.session.add(webhook)
    # Never the URL, which often holds a token.
    record(transaction, "webhook.created", webhook_id=webhook.id, kinds=webhook.kinds, group_id=webhook.group_id)
    return webhook


async def update(transaction: Transaction, webhook_id: UUID, change: WebhookUpdate) -> Webhook:
    webhook = await transaction.get(Webhook, webhook_id, lock=True)
    if change.group_id:
        await transaction.require(Group, change.group_id)
    webhook.sqlmodel_update(change.model_dump(include=change.model_fields_set))
    if change.url or change.enabled:
        webhook.paused_until = None
    record(transaction, "webhook.updated", webhook_id=webhook.id, changed=sorted(change.model_fields_set))
    return webhook


async def rotate(transaction: Transaction, webhook_id: UUID) -> Webhook:
    webhook = await transaction.get(Webhook, webhook_id, lock=True)
    webhook.previous_secret, webhook.secret, webhook.rotated_at = webhook.secret, _new_secret(), now()
    record(transaction, "webhook.rotated", webhook_id=webhook.id)
    return webhook


async def delete(transaction: Transaction, webhook_id: UUID) -> None:
    await transaction.session.delete(await transaction.get(Webhook, webhook_id, lock=True))
    record(transaction, "webhook.deleted", webhook_id=webhook_id)


async def ping(transaction: Transaction, webhook_id: UUID) -> Delivery:
    if not (await transaction.get(Webhook, webhook_id, lock=True)).enabled:
        raise Conflict("This webhook is disabled. Enable it first.", code="webhook_disabled")
    delivery = Delivery(
        tenant_id=transaction.tenant_id,
        lane_id=webhook_id,
        webhook_id=webhook_id,
        event="ping",
        payload=webhook_payload("ping", {"webhook_id": webhook_id}),
        due_at=await transaction.now(),
    )
    transaction.session.add(delivery)
    transaction.queues_to_wake.add(Queue.DELIVERY)
    return delivery


def signed_headers(message_id: UUID, body: bytes, keys: Iterable[str], moment: datetime) -> dict[str, str]:
    signatures = [standardwebhooks.Webhook(key).sign(str(message_id), moment, body.decode()) for key in keys]
    return {
        "Content-Type": "application/json",
        "webhook-id": str(message_id),
        "webhook-timestamp": str(int(moment.timestamp())),
        "webhook-signature": " ".join(signatures),
    }


def _new_secret() -> str:
    return f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"
