"""Store changes to episodes together with their messages, and clear old messages away."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from pydantic_core import to_json

from breathzone.alerts.changes import Change
from breathzone.alerts.pushes import LIVE_MINUTES, SUMMARY_EVENT, Phone, news_for, payload_of
from breathzone.alerts.repository import COLUMNS, alert_of, alerts_since, store
from breathzone.alerts.schemas import AlertRead
from breathzone.kit.ids import new_id
from breathzone.kit.times import now
from breathzone.store.database import Connection, Database
from breathzone.store.subjects import BATCH, Subjects

KEPT = timedelta(days=7)
PRUNED_AT_ONCE = 5000
# A docked badge may upload in parts. Its summary waits this long for the next, and covers those of the last minutes.
SUMMARY_DELAY_S = 3
SUMMED_UP_MINUTES = 10

# The locks keep a destination until we commit. Only a deletion conflicts with them, and then there is nothing to send.
_WEBHOOKS = """
SELECT tenant_id, id, kinds, CASE WHEN group_id IS NOT NULL THEN ARRAY (
    SELECT user_id FROM memberships
    WHERE tenant_id = webhooks.tenant_id AND group_id = webhooks.group_id AND user_id = ANY($2)
) END
FROM webhooks WHERE tenant_id = ANY($1) AND enabled FOR KEY SHARE SKIP LOCKED
"""
_PHONES = f"""
SELECT batch.id, own_alert_pm25, is_blinded(batch.tenant_id, batch.id), ARRAY (
    SELECT id FROM push_subscriptions WHERE tenant_id = batch.tenant_id AND user_id = batch.id AND gone_at IS NULL
        AND NOT EXISTS (SELECT FROM keys WHERE tenant_id = batch.tenant_id AND id = key_id AND expires_at <= now())
    FOR KEY SHARE SKIP LOCKED
)
FROM {BATCH}, LATERAL (
    SELECT own_alert_pm25 FROM users WHERE tenant_id = batch.tenant_id AND id = batch.id OFFSET 0
) AS wearer
"""
_JUST_SUMMED_UP = f"""
SELECT own.* FROM {BATCH}, LATERAL (
    SELECT {COLUMNS} FROM ({alerts_since("batch.tenant_id", "batch.id", "now() - interval '1 day'")}) AS alert
    WHERE told_level > 0 AND created_at > now() - interval '{SUMMED_UP_MINUTES} minutes'
        AND (late OR opened_at < created_at - interval '{LIVE_MINUTES} minutes')
) AS own
"""
_DROP_WAITING_SUMMARIES = f"""
DELETE FROM deliveries WHERE ctid = ANY (ARRAY (
    SELECT waiting.ctid FROM {BATCH}, LATERAL (
        SELECT ctid FROM deliveries WHERE tenant_id = batch.tenant_id AND user_id = batch.id
            AND event = '{SUMMARY_EVENT}' AND attempts = 0
        FOR UPDATE SKIP LOCKED
    ) AS waiting
))
"""
# A microsecond apart, so that they leave in this order.
_INSERT = f"""
INSERT INTO deliveries (
    id, tenant_id, user_id, alert_id, event, payload, webhook_id, push_subscription_id,
    lane_id, status, attempts, created_at, due_at
)
SELECT id, tenant_id, user_id, alert_id, event, payload, webhook_id, subscription_id,
    coalesce(webhook_id, tenant_id), 'pending', 0, now(), statement_timestamp() + place * interval '1 microsecond'
        + (event = '{SUMMARY_EVENT}')::int * interval '{SUMMARY_DELAY_S} seconds'
FROM unnest($1::uuid[], $2::uuid[], $3::uuid[], $4::uuid[], $5::text[], $6::text[], $7::uuid[], $8::uuid[])
    WITH ORDINALITY AS message (id, tenant_id, user_id, alert_id, event, payload, webhook_id, subscription_id, place)
"""
_PRUNE = """
DELETE FROM deliveries WHERE ctid = ANY (ARRAY (SELECT ctid FROM deliveries WHERE created_at < $1 LIMIT $2))
"""


class _Message(NamedTuple):
    tenant_id: UUID
    user_id: UUID
    alert_id: UUID
    event: str
    payload: str
    webhook_id: UUID | None = None
    subscription_id: UUID | None = None


def webhook_payload(event: str | None, data: object) -> str:
    return to_json({"type": event, "timestamp": now(), "data": data}).decode()


async def save(connection: Connection, changes: Sequence[Change], now_minute: int) -> bool:
    """Store changes to locked users' episodes. Return whether there are messages to send."""
    if not changes:
        return False
    final = {change.alert.id: change for change in changes}
    by_user = defaultdict(list)
    for change in final.values():
        by_user[change.alert.user_id].append(change)
    tenant_ids = {change.alert.user_id: change.tenant_id for change in changes}
    phones = {row[0]: Phone(*row[1:]) for row in await connection.fetch(_PHONES, tenant_ids.values(), list(tenant_ids))}

    messages, late = await _to_webhooks(connection, changes), []
    for user_id, phone in phones.items():
        news = news_for(phone, by_user[user_id], now_minute)
        final |= {change.alert.id: change for change in news.told}
        late += news.late if phone.subscription_ids else []
        for change in news.pushed:
            messages += _to_phone(change.tenant_id, phone, [change.alert], change.event or "alert.escalated")
    await store(connection, list(final.values()))
    messages += await _summaries(connection, late, phones) if late else []
    if messages:
        await connection.execute(_INSERT, [new_id() for _ in messages], *zip(*messages, strict=True))
    return bool(messages)


async def prune(database: Database) -> None:
    async with database.across_tenants() as connection:
        while await connection.execute(_PRUNE, now() - KEPT, PRUNED_AT_ONCE) != "DELETE 0":
            pass


async def _to_webhooks(connection: Connection, changes: Sequence[Change]) -> list[_Message]:
    if not (announced := [change for change in changes if change.event]):
        return []
    tenant_ids, user_ids = {each.tenant_id for each in announced}, {each.alert.user_id for each in announced}
    listeners = defaultdict(list)
    for tenant_id, webhook_id, kinds, members in await connection.fetch(_WEBHOOKS, tenant_ids, user_ids):
        for kind in set(kinds):
            listeners[tenant_id, kind].append((webhook_id, user_ids if members is None else set(members)))
    return [
        _Message(tenant_id, alert.user_id, alert.id, event, webhook_payload(event, alert), webhook_id)
        for tenant_id, alert, event in ((each.tenant_id, each.alert, str(each.event)) for each in announced)
        for webhook_id, heard in listeners[tenant_id, alert.kind]
        if alert.user_id in heard
    ]


def _to_phone(tenant_id: UUID, phone: Phone, alerts: Sequence[AlertRead], event: str) -> list[_Message]:
    if not phone.subscription_ids:
        return []
    first, payload = payload_of(alerts, phone, is_summary=event == SUMMARY_EVENT)
    return [_Message(tenant_id, first.user_id, first.id, event, payload, None, each) for each in phone.subscription_ids]


async def _summaries(connection: Connection, late: Sequence[Change], phones: dict[UUID, Phone]) -> list[_Message]:
    """Return one message for each of these wearers, in place of any that is still waiting."""
    tenant_ids = {change.alert.user_id: change.tenant_id for change in late}
    users = Subjects("user", list(tenant_ids.values()), list(tenant_ids))
    await connection.execute(_DROP_WAITING_SUMMARIES, users.tenant_ids, users.ids)
    earlier = map(alert_of, await connection.fetch(_JUST_SUMMED_UP, users.tenant_ids, users.ids))
    alerts: dict[UUID, dict[UUID, AlertRead]] = defaultdict(dict)
    for alert in [*earlier, *(change.alert for change in late)]:
        alerts[alert.user_id][alert.id] = alert
    return [
        message
        for user_id, own in alerts.items()
        for message in _to_phone(tenant_ids[user_id], phones[user_id], list(own.values()), SUMMARY_EVENT)
    ]
