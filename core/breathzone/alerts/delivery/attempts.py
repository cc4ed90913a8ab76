"""Take due messages from the outbox, and write down how each attempt went."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from breathzone.alerts.delivery.push import TTL_S
from breathzone.alerts.delivery.webhooks import SECRET_OVERLAP
from breathzone.kit.ids import new_id
from breathzone.store.database import Connection
from breathzone.store.index_walk import index_walk

RETRY_AFTER_S = (5, 30, 120, 600, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600)
# The most that `Retry-After` can hold back one message, and all of a webhook's.
MAX_RETRY_AFTER_S = 24 * 3600
MAX_PAUSE_S = 3600
_OVERLOADED = (429, 502, 504)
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
    WHERE NOT EXISTS (
        SELECT FROM webhooks WHERE tenant_id = lanes.tenant_id AND id = lanes.lane_id AND paused_until > now() OFFSET 0
    )
), taken AS (
    UPDATE deliveries SET attempts = attempts + 1, due_at = now() + interval '{LEASE_S} seconds'
    WHERE ctid = ANY (ARRAY (SELECT place FROM due ORDER BY turn LIMIT $3))
    RETURNING *
)
SELECT taken.tenant_id, taken.id, lane_id, push_subscription_id, alert_id, event, payload, attempts,
    coalesce(url, endpoint), secrets, p256dh, auth,
    ceil({TTL_S} - greatest(0, extract(epoch FROM now() - taken.created_at)))::int,
    CASE WHEN NOT enabled THEN 'disabled'
        WHEN webhook_id IS NOT NULL THEN NULL
        WHEN gone_at IS NOT NULL THEN 'gone'
        WHEN taken.created_at <= now() - interval '{TTL_S} seconds' THEN 'expired'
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
    SELECT endpoint, p256dh, auth, gone_at FROM push_subscriptions
    WHERE tenant_id = taken.tenant_id AND id = taken.push_subscription_id OFFSET 0
) AS subscription ON true
ORDER BY taken.id
"""
_SETTLE = """
UPDATE deliveries SET status = $3, due_at = now() + $4 * interval '1 second', response_status = $5, error = $6
WHERE tenant_id = $1 AND id = $2
"""
_NOTE_PUSH = """
UPDATE push_subscriptions SET last_attempt_at = now(), last_status = $3, last_error = $4,
    gone_at = CASE WHEN $5 THEN now() END, key_id = CASE WHEN NOT $5 THEN key_id END
WHERE tenant_id = $1 AND id = $2 AND gone_at IS NULL
"""
# These two compare the URL, since an old endpoint's answer says nothing of a new one.
_PAUSE_WEBHOOK = """
UPDATE webhooks SET paused_until = greatest(paused_until, now() + $4 * interval '1 second')
WHERE tenant_id = $1 AND id = $2 AND url = $3
"""
_DISABLE_WEBHOOK = """
WITH disabled AS (
    UPDATE webhooks SET enabled = false WHERE tenant_id = $1 AND id = $2 AND url = $3 AND enabled RETURNING id
)
INSERT INTO audit_events (tenant_id, id, created_at, action, details)
SELECT $1, $4, now(), 'webhook.disabled', jsonb_build_object('webhook_id', id, 'response_status', 410) FROM disabled
"""


class Attempt(NamedTuple):
    """`secrets` are a webhook's, and `p256dh`, `auth` and `ttl_s` a push's. `obsolete` is a reason not to send it."""

    tenant_id: UUID
    id: UUID
    lane_id: UUID
    subscription_id: UUID | None
    alert_id: UUID | None
    event: str
    payload: str
    number: int
    url: str
    secrets: list[str]
    p256dh: bytes
    auth: bytes
    ttl_s: int
    obsolete: str | None


class Result(NamedTuple):
    """`asked_wait_s` is the answer's `Retry-After`."""

    attempt: Attempt
    response_status: int | None
    error: str | None = None
    asked_wait_s: int = 0

    @property
    def is_delivered(self) -> bool:
        return 200 <= (self.response_status or 0) < 300

    @property
    def is_gone(self) -> bool:
        return self.response_status == 410 or (self.response_status == 404 and bool(self.attempt.subscription_id))

    @property
    def pause_s(self) -> int:
        """How long a webhook that is overloaded is left alone."""
        least_s = RETRY_AFTER_S[0] if self.response_status in _OVERLOADED else 0
        return min(max(self.asked_wait_s, least_s), MAX_PAUSE_S)

    @property
    def retry_after_s(self) -> int | None:
        attempt = self.attempt
        is_final = attempt.obsolete or attempt.event == "ping" or attempt.number > len(RETRY_AFTER_S)
        if is_final or self.is_delivered or self.is_gone:
            return None
        return max(RETRY_AFTER_S[attempt.number - 1], min(self.asked_wait_s, MAX_RETRY_AFTER_S))


async def take_due(connection: Connection, busy_by_lane: Mapping[UUID, int], at_most: int) -> list[Attempt]:
    rows = await connection.fetch(_TAKE, list(busy_by_lane), list(busy_by_lane.values()), at_most, SECRET_OVERLAP)
    return list(map(Attempt._make, rows))


async def settle(connection: Connection, results: Sequence[Result]) -> None:
    rows: dict[str, list[tuple[object, ...]]] = {_NOTE_PUSH: [], _DISABLE_WEBHOOK: [], _PAUSE_WEBHOOK: [], _SETTLE: []}
    for result in results:
        attempt, retry_after_s, answer = result.attempt, result.retry_after_s, (result.response_status, result.error)
        status = "delivered" if result.is_delivered else "pending" if retry_after_s else "failed"
        rows[_SETTLE].append((attempt.tenant_id, attempt.id, status, retry_after_s, *answer))
        if attempt.obsolete:
            continue
        if attempt.subscription_id:
            rows[_NOTE_PUSH].append((attempt.tenant_id, attempt.subscription_id, *answer, result.is_gone))
        elif result.is_gone:
            rows[_DISABLE_WEBHOOK].append((attempt.tenant_id, attempt.lane_id, attempt.url, new_id()))
        elif result.pause_s:
            rows[_PAUSE_WEBHOOK].append((attempt.tenant_id, attempt.lane_id, attempt.url, result.pause_s))
    for statement, arguments in rows.items():
        if arguments:
            await connection.executemany(statement, arguments)
