"""Delete whole devices' rows, in bounded pages, from the tables that have no foreign keys."""

from collections.abc import Sequence
from typing import Literal
from uuid import UUID

from breathzone.kit.times import END_MINUTE
from breathzone.store.database import Transaction

PAGE_ROWS = 10_000

Table = Literal["chunks", "hours"]
TABLES: tuple[Table, ...] = ("chunks", "hours")

_OLD = "FROM {table} WHERE tenant_id = $1 AND device_id = ANY($2) AND start_minute < $3"
_PAGE_END = f"SELECT device_id, start_minute {_OLD} ORDER BY device_id, start_minute OFFSET {PAGE_ROWS} LIMIT 1"


async def delete_page(
    transaction: Transaction, table: Table, device_ids: Sequence[UUID], before_minute: int = END_MINUTE
) -> UUID | None:
    """Delete up to `PAGE_ROWS` rows that start before a minute. Return the first device that has more, if any."""
    connection, tenant_id = transaction.connection, transaction.tenant_id
    delete = f"DELETE {_OLD.format(table=table)}"
    end = await connection.fetchrow(_PAGE_END.format(table=table), tenant_id, device_ids, before_minute)
    if end is None:
        await connection.execute(delete, tenant_id, device_ids, before_minute)
        return None
    unfinished: UUID = end["device_id"]
    await connection.execute(delete, tenant_id, [each for each in device_ids if each < unfinished], before_minute)
    await connection.execute(delete, tenant_id, [unfinished], end["start_minute"])
    return unfinished
