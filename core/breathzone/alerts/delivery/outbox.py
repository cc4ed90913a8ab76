"""Write messages in the transaction that gave rise to them, and clear old ones away."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from pydantic_core import to_json

from breathzone.alerts.changes import Change
from breathzone.alerts.wording import title_and_body
from breathzone.kit.ids import new_id
from breathzone.kit.times import now
from breathzone.store.database import Connection, Database
from breathzone.store.subjects import BATCH

KEPT = timedelta(days=7)
PRUNED_AT_ONCE = 5000

# The lock keeps a destination until we commit. Only a deletion conflicts with it, and then there is nothing to send.
_WEBHOOKS = """
SELECT tenant_id, id, kinds FROM webhooks WHERE tenant_id = ANY($1) AND enabled FOR KEY SHARE SKIP LOCKED
"""
_SUBSCRIPTIONS = f"""
SELECT batch.id, subscription.id FROM {BATCH}, LATERAL (
    SELECT id FROM push_subscriptions WHERE tenant_id = batch.tenant_id AND user_id = batch.id FOR KEY SHARE SKIP LOCKED
) AS subscription
"""
# A microsecond apart, so that they leave in this order.
_INSERT = """
INSERT INTO deliveries (
    tenant_id, id, webhook_id, push_subscription_id, user_id, alert_id, event, payload,
    lane_id, status, attempts, created_at, due_at
)
SELECT tenant_id, id, webhook_id, subscription_id, user_id, alert_id, event, payload,
    coalesce(webhook_id, tenant_id), 'pending', 0, now(), statement_timestamp() + place * interval '1 microsecond'
FROM unnest($1::uuid[], $2::uuid[], $3::uuid[], $4::uuid[], $5::uuid[], $6::uuid[], $7::text[], $8::text[])
    WITH ORDINALITY AS message (tenant_id, id, webhook_id, subscription_id, user_id, alert_id, event, payload, place)
"""
_PRUNE = """
DELETE FROM deliveries WHERE ctid = ANY (ARRAY (SELECT ctid FROM deliveries WHERE created_at < $1 LIMIT $2))
"""


class _Message(NamedTuple):
    webhook_id: UUID | None
    subscription_id: UUID | None
    change: Change
    payload: str


def webhook_payload(event: str | None, data: object) -> str:
    return to_json({"type": event, "timestamp": now(), "data": data}).decode()


async def enqueue(connection: Connection, changes: Sequence[Change]) -> bool:
    """Return whether anyone is listening."""
    if not (announced := [change for change in changes if change.event]):
        return False
    messages = list(_to_webhooks(announced, await connection.fetch(_WEBHOOKS, {c.tenant_id for c in announced})))
    if pushed := [change for change in announced if change.pushed]:
        tenant_ids = {change.alert.user_id: change.tenant_id for change in pushed}
        messages += _to_phones(pushed, await connection.fetch(_SUBSCRIPTIONS, tenant_ids.values(), list(tenant_ids)))
    rows = [
        (change.tenant_id, new_id(), *destination, change.alert.user_id, change.alert.id, change.event, payload)
        for *destination, change, payload in messages
    ]
    if rows:
        await connection.execute(_INSERT, *zip(*rows, strict=True))
    return bool(rows)


async def prune(database: Database) -> None:
    async with database.across_tenants() as connection:
        while await connection.execute(_PRUNE, now() - KEPT, PRUNED_AT_ONCE) != "DELETE 0":
            pass


def _to_webhooks(changes: Sequence[Change], webhooks: Sequence[Any]) -> Iterator[_Message]:
    listeners = defaultdict(list)
    for tenant_id, webhook_id, kinds in webhooks:
        for kind in set(kinds):
            listeners[tenant_id, kind].append(webhook_id)
    for change in changes:
        for webhook_id in listeners[change.tenant_id, change.alert.kind]:
            yield _Message(webhook_id, None, change, webhook_payload(change.event, change.alert))


def _to_phones(changes: Sequence[Change], subscriptions: Sequence[Any]) -> Iterator[_Message]:
    """Of a wearer's changes of one kind, push only one, and a warning rather than an all-clear."""
    warnings_last = sorted(changes, key=lambda change: change.alert.closed_at is None)
    chosen: dict[UUID, dict[str, Change]] = defaultdict(dict)
    for change in warnings_last:
        chosen[change.alert.user_id][change.alert.kind] = change
    for user_id, subscription_id in subscriptions:
        for change in chosen[user_id].values():
            title, body = title_and_body(change.alert)
            payload = to_json({"title": title, "body": body, "tag": change.alert.id, "alert": change.alert})
            yield _Message(None, subscription_id, change, payload.decode())
