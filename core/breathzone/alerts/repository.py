"""Queries on episodes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from breathzone.alerts.changes import Change
from breathzone.alerts.schemas import AlertRead
from breathzone.kit.times import END_MINUTE, time_of
from breathzone.store.batch_reads import BatchReader
from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH, Subjects
from breathzone.store.tables.alerts import ENDS_AT

FIELDS = list(AlertRead.model_fields)
COLUMNS = ", ".join(FIELDS)


def alerts_since(tenant_id: str, user_id: str, moment: str = "'infinity'") -> str:
    """Return SQL for a user's open episodes and those that closed since `moment`. Each argument is SQL too."""
    # Without the order, a plan made while the table is empty may read all of a tenant's episodes for each user.
    own = f"tenant_id = {tenant_id} AND user_id = {user_id} AND outcome IS DISTINCT FROM 'withdrawn'"
    return f"SELECT * FROM alerts WHERE {own} AND {ENDS_AT} >= {moment} ORDER BY {ENDS_AT} OFFSET 0"


def _episodes_since(moment: str) -> str:
    own = alerts_since("batch.tenant_id", "batch.id", moment)
    return f"""
    SELECT place - 1, alert.* FROM {BATCH}, LATERAL (SELECT told_level, {COLUMNS} FROM ({own}) AS own) AS alert
    ORDER BY opened_at, alert.id
    """


_OPEN, _SINCE = _episodes_since("'infinity'"), _episodes_since("($3::timestamptz[])[place]")
_SAVE = f"""
INSERT INTO alerts (created_at, tenant_id, told_level, {COLUMNS})
SELECT now(), * FROM unnest(
    $1::uuid[], $2::int[], $3::uuid[], $4::uuid[], $5::text[], $6::int[], $7::timestamptz[], $8::timestamptz[],
    $9::text[], $10::bool[], $11::float8[], $12::float8[], $13::float8[], $14::float8[], $15::timestamptz[], $16::uuid[]
)
ON CONFLICT (tenant_id, id) DO UPDATE
SET {", ".join(f"{name} = excluded.{name}" for name in ["told_level", *FIELDS] if not name.endswith("id"))}
"""


def alert_of(values: Iterable[object]) -> AlertRead:
    """Take a row of `COLUMNS`."""
    return AlertRead.model_validate(dict(zip(FIELDS, values, strict=True)))


async def stored_episodes(
    connection: Connection, users: Subjects, since_minutes: Sequence[int] | None = None
) -> dict[int, list[Change]]:
    """Return, by slot and oldest first, the open episodes and those that closed since each user's minute."""
    moments = list(map(time_of, since_minutes or [END_MINUTE] * len(users)))
    found = defaultdict(list)
    for slot, told_level, *values in await connection.fetch(_SINCE, users.tenant_ids, users.ids, moments):
        found[slot].append(Change(users.tenant_ids[slot], alert_of(values), None, told_level))
    return found


async def open_alerts(reader: BatchReader, users: Subjects) -> dict[int, list[AlertRead]]:
    """Return open episodes by slot, newest first. A user with none is left out."""
    found: dict[int, list[AlertRead]] = {}
    for slot, _, *values in reversed(await reader.fetch(_OPEN, users.tenant_ids, users.ids) if users else []):
        found.setdefault(slot, []).append(alert_of(values))
    return found


async def store(connection: Connection, changes: Sequence[Change]) -> None:
    """Take at most one change to each episode."""
    columns = [[getattr(change.alert, name) for change in changes] for name in FIELDS]
    own = [change.tenant_id for change in changes], [change.told_level for change in changes]
    await connection.execute(_SAVE, *own, *columns)
