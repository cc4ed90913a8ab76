"""Page through a table by id, which is the order of creation."""

from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from pydantic import BaseModel, Field
from sqlalchemy import Uuid, bindparam
from sqlmodel import col, or_, select
from sqlmodel.sql.expression import SelectOfScalar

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
    query = _page_query(table, bool(paging.cursor), newest_first)  # type: ignore[arg-type]
    values = {"page_tenant": transaction.tenant_id, "page_cursor": paging.cursor, "page_rows": paging.limit + 1}
    rows = list(await transaction.session.exec(query.where(*conditions) if conditions else query, params=values))
    return rows[: paging.limit], str(rows[paging.limit - 1].id) if len(rows) > paging.limit else None


@cache
def _page_query(table: type[Owned | Job], has_cursor: bool, newest_first: bool) -> SelectOfScalar[Any]:
    """Building a statement costs SQLAlchemy as much as running it."""
    row_id, cursor = col(table.id), bindparam("page_cursor", type_=Uuid)
    query = select(table).where(table.tenant_id == bindparam("page_tenant"))
    if has_cursor:
        query = query.where(row_id < cursor if newest_first else row_id > cursor)
    return query.order_by(row_id.desc() if newest_first else row_id).limit(bindparam("page_rows"))


def matching(table: type[Row], wanted: Paging) -> list[Any]:
    """Return a condition for each field that a filter adds to `Paging`, named as its column, where it is given."""
    given = wanted.model_dump(exclude=set(Paging.model_fields), exclude_none=True)
    return [getattr(table, name) == value for name, value in given.items()]


def containing(text: str, *columns: Any) -> Any:
    """Return a condition that one of these columns contains the text, in any letter case."""
    return or_(*[col(column).icontains(text, autoescape=True) for column in columns])
