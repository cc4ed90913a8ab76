"""Insert many rows in one statement. A SQLModel instance costs a tenth of a millisecond, all on the event loop."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlmodel import SQLModel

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
