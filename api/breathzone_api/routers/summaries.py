"""A wearer's days and shifts."""

from datetime import date, timedelta
from typing import Annotated, cast
from uuid import UUID

from fastapi import Query, Response
from pydantic import Field

from breathzone.accounts.users.schemas import Activity
from breathzone.exposure.days import MAX_DAYS, DaysPage, local_date, read_days
from breathzone.exposure.periods import Period, read_period
from breathzone.kit.errors import Invalid
from breathzone.kit.schemas import EARLIEST, LATEST, Moment
from breathzone.kit.times import floor_minute, now_minute
from breathzone.store.subjects import Subjects
from breathzone.store.tables.accounts import User
from breathzone_api.access import allow, guarded_router
from breathzone_api.bodies import json_response
from breathzone_api.dependencies import TransactionDep

Date = Annotated[date, Field(ge=EARLIEST.date(), le=LATEST.date())]

router = guarded_router("summaries")


@router.get("/users/{user_id}/days", response_model=DaysPage, openapi_extra=allow("viewer", "user", scoped=True))
async def get_days(
    transaction: TransactionDep,
    user_id: UUID,
    start: Annotated[Date | None, Query(description="By default, six days before `end`.")] = None,
    end: Annotated[Date | None, Query(description="Included. By default, today.")] = None,
    limit: Annotated[int, Query(ge=1, le=MAX_DAYS)] = MAX_DAYS,
    cursor: Annotated[Date | None, Query(description="The `next` of the page before.")] = None,
) -> Response:
    """Calendar days in the user's time zone. A day with no data is listed, with no mean and a coverage of 0."""
    user = await transaction.get(User, user_id)
    last = end or local_date(now_minute(), user.timezone)
    first = cursor or start or last - timedelta(6)
    if first > last:
        raise Invalid("end must not be before start.")
    wearer = Subjects.of("user", transaction.tenant_id, [user_id])
    return json_response(await read_days(transaction.connection, wearer, first, last, limit))


@router.get(
    "/users/{user_id}/exposure/period", response_model=Period, openapi_extra=allow("viewer", "user", scoped=True)
)
async def get_period(
    transaction: TransactionDep,
    user_id: UUID,
    start: Annotated[Moment, Query(description="Floored to the minute.")],
    end: Annotated[Moment | None, Query(description="Floored to the minute, and not included. Now by default.")] = None,
    activity: Annotated[Activity | None, Query(description="For the dose. By default, the user's own.")] = None,
) -> Response:
    """A shift, a commute or any other period of up to 1,100 days."""
    user = await transaction.get(User, user_id)
    wearer = Subjects.of("user", transaction.tenant_id, [user_id])
    minutes = floor_minute(start), floor_minute(end) if end else now_minute()
    activity = activity or cast(Activity, user.activity)
    return json_response(await read_period(transaction.connection, wearer, activity, *minutes))
