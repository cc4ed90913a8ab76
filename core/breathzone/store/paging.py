"""Page through a table by id, which is the order of creation."""

from typing import Any, TypeVar
from uuid import UUID

from pydantic import BaseModel, Field
from sqlmodel import col, or_, select

from breathzone.store.database import Transaction
from breathzone.store.tables.base import Owned
from breathzone.store.tables.jobs import Job

Row = TypeVar("Row", bound=Owned | Job)


class Paging(BaseModel):
    cursor: UUID | None = Field(None, description="The `next` of the page before.")
    limit: int = Field(100, ge=1, le=1000)


async def page_of(
    transaction: Transaction, table: type[Row], paging: Paging, *conditions: Any, newest_first: bool = False
) -> tuple[list[Row], str | None]:
    """Return the rows of one page, and the cursor of the next."""
    row_id = col(table.id)
    query = select(table).where(table.tenant_id == transaction.tenant_id, *conditions)
    if paging.cursor:
        query = query.where(row_id < paging.cursor if newest_first else row_id > paging.cursor)
    query = query.order_by(row_id.desc() if newest_first else row_id).limit(paging.limit + 1)
    rows = list(await transaction.session.exec(query))
    return rows[: paging.limit], str(rows[paging.limit - 1].id) if len(rows) > paging.limit else None


def matching(table: type[Row], wanted: Paging) -> list[Any]:
    """Return a condition for each field that a filter adds to `Paging`, named as its column, where it is given."""
    given = wanted.model_dump(exclude=set(Paging.model_fields), exclude_none=True)
    return [getattr(table, name) == value for name, value in given.items()]


def containing(text: str, *columns: Any) -> Any:
    """Return a condition that one of these columns contains the text, in any letter case."""
    return or_(*[col(column).icontains(text, autoescape=True) for column in columns])
