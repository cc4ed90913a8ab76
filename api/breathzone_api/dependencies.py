"""The parameters that routes ask for, each named once."""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import Annotated

from fastapi import Depends, Query, Request

from breathzone.accounts.keys.callers import Caller
from breathzone.kit.errors import Invalid
from breathzone.kit.schemas import Moment
from breathzone.kit.times import floor_minute, now_minute
from breathzone.store.database import Connection, Transaction
from breathzone.store.paging import Paging
from breathzone_api.access import caller_of
from breathzone_api.context import Context, context_of

MAX_AHEAD_MINUTES = 10


async def _context(request: Request) -> Context:
    return context_of(request)


async def _caller(request: Request) -> Caller:
    return caller_of(request)


async def _transaction(request: Request) -> AsyncIterator[Transaction]:
    caller, database = caller_of(request), context_of(request).backends.database
    async with database.transaction(caller.tenant_id, caller.key_id, caller.scope) as transaction:
        yield transaction


async def _reading(request: Request) -> AsyncIterator[Connection]:
    caller = caller_of(request)
    async with context_of(request).backends.database.reading(caller.tenant_id, caller.scope) as connection:
        yield connection


def minute_asked(at: datetime | None) -> int:
    if at is None:
        return now_minute()
    if floor_minute(at) > now_minute() + MAX_AHEAD_MINUTES:
        raise Invalid(f"at may be at most {MAX_AHEAD_MINUTES} minutes ahead.")
    return floor_minute(at)


ContextDep = Annotated[Context, Depends(_context)]
CallerDep = Annotated[Caller, Depends(_caller)]
# Ends with the function, so that the commit comes before the answer.
TransactionDep = Annotated[Transaction, Depends(_transaction, scope="function")]
# Read-only and without SQLModel, for a busy route.
ReadingDep = Annotated[Connection, Depends(_reading, scope="function")]
PagingQuery = Annotated[Paging, Query()]
At = Annotated[Moment | None, Query(description="Now by default. Only the whole minutes before it are used.")]
