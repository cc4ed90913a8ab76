"""Which models are in service."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from breathzone.store.batch_reads import BatchReader
from breathzone.store.database import Connection, Database
from breathzone.store.jobs.kinds import TuneTenant
from breathzone.store.jobs.service import enqueue_across_tenants
from breathzone.store.notifications import Notifications
from breathzone.store.subjects import BATCH, Subjects

_SHARED = "SELECT version, trained_through FROM shared_models WHERE in_service"
# One row even where no subject has a part. Devices have none.
_IN_SERVICE = f"""
SELECT own.*, version, shared.trained_through FROM shared_models AS shared LEFT JOIN LATERAL (
    SELECT place - 1 AS slot, model.id::text, model.trained_through, part FROM {BATCH}, LATERAL (
        SELECT * FROM personal_models
        WHERE tenant_id = batch.tenant_id AND user_id = batch.id AND shared_version = shared.version AND in_service
        OFFSET 0
    ) AS model
) AS own ON true
WHERE shared.in_service
"""
_PROMOTE = "UPDATE shared_models SET in_service = true WHERE version = $1 RETURNING true"
_WITH_RETIRED_PARTS = """
SELECT tenant_id FROM (
    SELECT tenant_id FROM personal_models GROUP BY tenant_id, user_id
    HAVING bool_or(in_service) AND NOT bool_or(shared_version = $1)
) AS wearers GROUP BY tenant_id
"""
_ALL_SHARED = """
SELECT version, in_service, shipped, trained_through, scores, created_at FROM shared_models ORDER BY created_at DESC
"""
_ADD_SHARED = """
INSERT INTO shared_models (version, created_at, in_service, shipped, trained_through, scores, weights)
VALUES ($1, now(), false, $2, $3, $4, $5) ON CONFLICT (version) DO NOTHING RETURNING true
"""


class Shared(NamedTuple):
    version: str
    trained_through: datetime | None


class Personal(NamedTuple):
    version: str
    trained_through: datetime
    part: bytes


@dataclass(frozen=True)
class InService:
    """The shared model, if one is registered yet, and by slot the personal parts that were tuned on it."""

    shared: Shared | None
    personal: dict[int, Personal]


async def shared_in_service(connection: Connection) -> Shared | None:
    row = await connection.fetchrow(_SHARED)
    return Shared(*row) if row else None


async def in_service(reader: BatchReader, subjects: Subjects) -> InService:
    rows = await reader.fetch(_IN_SERVICE, subjects.tenant_ids, subjects.ids)
    shared = Shared(*rows[0][4:]) if rows else None
    # Tenants are read one after another, and the shared model may change in between.
    personal = {row[0]: Personal(*row[1:4]) for row in rows if row[0] is not None and row[4] == rows[0][4]}
    return InService(shared, personal)


async def shared_weights(connection: Connection, version: str) -> bytes:
    weights: bytes | None = await connection.fetchval("SELECT weights FROM shared_models WHERE version = $1", version)
    if weights is None:
        raise LookupError(f"There is no shared model {version}.")
    return weights


async def add_shared(
    connection: Connection, model: Shared, weights: bytes, scores: dict[str, Any], *, shipped: bool
) -> bool:
    """Store a model, out of service. Return whether it is new. Other writers wait for this transaction."""
    await connection.execute("LOCK shared_models IN SHARE ROW EXCLUSIVE MODE")
    scores_json = msgspec.json.encode(scores).decode()
    return bool(
        await connection.fetchval(_ADD_SHARED, model.version, shipped, model.trained_through, scores_json, weights)
    )


async def put_shared_in_service(connection: Connection, version: str) -> bool:
    """Return whether there is such a model. If not, roll back. Wearers whose part it retires are tuned again."""
    await connection.execute("LOCK shared_models IN SHARE ROW EXCLUSIVE MODE")
    await connection.execute("UPDATE shared_models SET in_service = false WHERE in_service")
    for (tenant_id,) in await connection.fetch(_WITH_RETIRED_PARTS, version):
        await enqueue_across_tenants(connection, TuneTenant(only_due=True), tenant_id)
    return bool(await connection.fetchval(_PROMOTE, version))


async def all_shared(connection: Connection) -> list[dict[str, Any]]:
    return list(map(dict, await connection.fetch(_ALL_SHARED)))


async def register_shipped(connection: Connection, model: Shared, weights: bytes) -> None:
    """New shipped weights take over from older shipped ones, but not from a model that the operator trained."""
    async with connection.transaction():
        is_new = await add_shared(connection, model, weights, {}, shipped=True)
        if is_new and not await connection.fetchval("SELECT NOT shipped FROM shared_models WHERE in_service"):
            await put_shared_in_service(connection, model.version)


class SharedVersion:
    """The version in service, remembered until PostgreSQL says that it changed."""

    def __init__(self, database: Database, notifications: Notifications) -> None:
        self._database = database
        self._notifications = notifications
        self._version: str | None = None
        notifications.subscribe("breathzone_models", self._forget)

    async def get(self) -> str | None:
        if self._version:
            return self._version
        unchanged = self._notifications.watch()
        async with self._database.across_tenants() as connection:
            shared = await shared_in_service(connection)
        version = shared.version if shared else None
        if unchanged():
            self._version = version
        return version

    def _forget(self, _payload: str | None) -> None:
        self._version = None
