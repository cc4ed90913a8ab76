"""Page through a table by id, which is the order of creation."""

from typing import Any, TypeVar
from uuid import UUID

from pydantic import BaseModel, Field
from sqlmodel import col, select

from breathzone.store.database import Transaction
from breathzone.store.tables.base import Owned
from breathzone.store.tables.jobs import Job

Listed = TypeVar("Listed", bound=Owned | Job)


class Paging(BaseModel):
    cursor: UUID | None = Field(None, description="The `next` of the page before.")
    limit: int = Field(100, ge=1, le=1000)


async def page_of(
    transaction: Transaction, table: type[Listed], paging: Paging, *conditions: Any, newest_first: bool = False
) -> tuple[list[Listed], str | None]:
    """Return the rows of one page, and the cursor of the next."""
    row_id = col(table.id)
    query = select(table).where(table.tenant_id == transaction.tenant_id, *conditions)
    if paging.cursor:
        query = query.where(row_id < paging.cursor if newest_first else row_id > paging.cursor)
    query = query.order_by(row_id.desc() if newest_first else row_id).limit(paging.limit + 1)
    rows = list(await transaction.session.exec(query))
    return rows[: paging.limit], str(rows[paging.limit - 1].id) if len(rows) > paging.limit else None
