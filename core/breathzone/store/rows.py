"""Insert many rows in one statement. A SQLModel instance costs a tenth of a millisecond, all on the event loop."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlmodel import SQLModel

from breathzone.kit.errors import Conflict, in_row
from breathzone.kit.ids import new_id
from breathzone.kit.times import now
from breathzone.store.database import Transaction

Columns = dict[str, Any]


def owned(transaction: Transaction, **columns: object) -> Columns:
    """Return a new row of an `Owned` table."""
    return {"tenant_id": transaction.tenant_id, "id": new_id(), "created_at": now(), **columns}


async def insert(transaction: Transaction, table: type[SQLModel], rows: Sequence[Columns]) -> None:
    """A column that a row leaves out is null, whatever its default. Give bytes as PostgreSQL's hex text."""
    name = table.__tablename__
    statement = f"INSERT INTO {name} SELECT * FROM json_populate_recordset(NULL::{name}, $1::text::json)"
    await transaction.connection.execute(statement, msgspec.json.encode(rows).decode())


async def require_unused(transaction: Transaction, table: type[SQLModel], external_ids: Sequence[str | None]) -> None:
    """Refuse the first `external_id` that another row has, in the whole tenant or earlier in this batch."""
    if not any(external_ids):
        return
    query = f"SELECT external_id FROM {table.__tablename__} WHERE tenant_id = $1 AND external_id = ANY($2)"
    async with transaction.whole_tenant():
        taken = {row[0] for row in await transaction.connection.fetch(query, transaction.tenant_id, external_ids)}
    for index, name in enumerate(external_ids):
        if name and name in taken:
            noun = table.__name__.lower()
            problem = Conflict(f"Another {noun} has the external_id {name}.", code="external_id_taken")
            raise in_row(problem, "external_id", index, len(external_ids))
        taken.add(name)
