"""Take due messages from the outbox, and write down how each attempt went."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from breathzone.alerts.delivery.push import TTL_S
from breathzone.alerts.delivery.webhooks import SECRET_OVERLAP
from breathzone.store.database import Connection
from breathzone.store.index_walk import index_walk

RETRY_AFTER_S = (5, 30, 120, 600, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600)
WEBHOOK_LANE_WIDTH = 16
PUSH_LANE_WIDTH = 64
# If the sender dies, what it had taken is due again after this long.
LEASE_S = 90

# Walks the index from one lane to the next, so that no lane's backlog is in another's way.
_TAKE = f"""
WITH RECURSIVE {index_walk("lanes", "deliveries", "lane_id", "status = 'pending'", also="tenant_id")}, due AS (
    SELECT first.*, row_number() OVER (PARTITION BY lanes.lane_id ORDER BY due_at) + coalesce(busy, 0) AS turn
    FROM lanes LEFT JOIN unnest($1::uuid[], $2::int[]) AS sending (lane_id, busy) USING (lane_id), LATERAL (
        SELECT ctid AS place, due_at FROM deliveries
        WHERE status = 'pending' AND lane_id = lanes.lane_id AND due_at <= now() ORDER BY due_at
        LIMIT CASE lanes.lane_id WHEN lanes.tenant_id THEN {PUSH_LANE_WIDTH} ELSE {WEBHOOK_LANE_WIDTH} END
            - coalesce(busy, 0)
    ) AS first
), taken AS (
    UPDATE deliveries SET attempts = attempts + 1, due_at = now() + interval '{LEASE_S} seconds'
    WHERE ctid = ANY (ARRAY (SELECT place FROM due ORDER BY turn LIMIT $3))
    RETURNING *
)
SELECT taken.tenant_id, taken.id, lane_id, push_subscription_id, alert_id, event, payload, attempts,
    coalesce(url, endpoint), secrets, p256dh, auth,
    CASE WHEN NOT enabled THEN 'disabled'
        WHEN webhook_id IS NOT NULL THEN NULL
        WHEN taken.created_at < now() - interval '{TTL_S} seconds' THEN 'expired'
        WHEN attempts > 1 AND EXISTS (
            SELECT FROM deliveries WHERE push_subscription_id = taken.push_subscription_id
                AND (alert_id = taken.alert_id AND id > taken.id) IS TRUE
        ) THEN 'superseded'
    END
FROM taken LEFT JOIN LATERAL (
    SELECT url, enabled,
        ARRAY[secret] || CASE WHEN rotated_at > now() - $4::interval THEN ARRAY[previous_secret] END AS secrets
    FROM webhooks WHERE tenant_id = taken.tenant_id AND id = taken.webhook_id OFFSET 0
) AS webhook ON true LEFT JOIN LATERAL (
    SELECT endpoint, p256dh, auth FROM push_subscriptions
    WHERE tenant_id = taken.tenant_id AND id = taken.push_subscription_id OFFSET 0
) AS subscription ON true
ORDER BY taken.id
"""
_SETTLE = """
UPDATE deliveries SET status = $3, due_at = now() + $4 * interval '1 second', response_status = $5, error = $6
WHERE tenant_id = $1 AND id = $2
"""
_DROP_SUBSCRIPTION = "DELETE FROM push_subscriptions WHERE tenant_id = $1 AND id = $2"


class Attempt(NamedTuple):
    """`secrets` are a webhook's, and `p256dh` and `auth` a subscription's. `obsolete` is a reason not to send it."""

    tenant_id: UUID
    id: UUID
    lane_id: UUID
    subscription_id: UUID | None
    alert_id: UUID
    event: str
    payload: str
    number: int
    url: str
    secrets: list[str]
    p256dh: bytes
    auth: bytes
    obsolete: str | None


class Result(NamedTuple):
    attempt: Attempt
    response_status: int | None
    error: str | None = None

    @property
    def is_delivered(self) -> bool:
        return 200 <= (self.response_status or 0) < 300

    @property
    def is_gone(self) -> bool:
        return self.response_status == 410 or (self.response_status == 404 and bool(self.attempt.subscription_id))

    @property
    def retry_after_s(self) -> int | None:
        attempt = self.attempt
        is_final = attempt.obsolete or attempt.event == "ping" or attempt.number > len(RETRY_AFTER_S)
        return None if is_final or self.is_delivered or self.is_gone else RETRY_AFTER_S[attempt.number - 1]


async def take_due(connection: Connection, busy_by_lane: Mapping[UUID, int], at_most: int) -> list[Attempt]:
    rows = await connection.fetch(_TAKE, list(busy_by_lane), list(busy_by_lane.values()), at_most, SECRET_OVERLAP)
    return list(map(Attempt._make, rows))


async def settle(connection: Connection, results: Sequence[Result]) -> None:
    rows, gone = [], []
    for result in results:
        attempt, retry_after_s = result.attempt, result.retry_after_s
        status = "delivered" if result.is_delivered else "pending" if retry_after_s else "failed"
        rows.append((attempt.tenant_id, attempt.id, status, retry_after_s, result.response_status, result.error))
        if result.is_gone and attempt.subscription_id:
            gone.append((attempt.tenant_id, attempt.subscription_id))
    await connection.executemany(_SETTLE, rows)
    if gone:
        await connection.executemany(_DROP_SUBSCRIPTION, gone)
