"""A wearer's days and shifts."""

from typing import Annotated
from uuid import UUID

from fastapi import Query, Response

from breathzone.accounts.users.schemas import Activity
from breathzone.exposure.days import MAX_DAYS, Date, DaysPage, read_days
from breathzone.exposure.periods.reading import read_any
from breathzone.exposure.periods.schemas import Period
from breathzone.exposure.stretches.measuring import Stretch
from breathzone.kit.schemas import Moment
from breathzone.kit.times import floor_minute, now_minute
from breathzone_api.access import allow, guarded_router
from breathzone_api.bodies import json_response
from breathzone_api.dependencies import CallerDep, ReadingDep
from breathzone_api.short_cut import short_cut

router = guarded_router("summaries")


@router.get("/users/{user_id}/days", response_model=DaysPage, openapi_extra=allow("viewer", "user", scoped=True))
@short_cut
async def get_days(
    connection: ReadingDep,
    caller: CallerDep,
    user_id: UUID,
    start: Annotated[Date | None, Query(description="By default, six days before `end`.")] = None,
    end: Annotated[Date | None, Query(description="Included. By default, today.")] = None,
    limit: Annotated[int, Query(ge=1, le=MAX_DAYS)] = MAX_DAYS,
    cursor: Annotated[Date | None, Query(description="The `next` of the page before.")] = None,
) -> Response:
    """Calendar days in the user's time zone. A day with no data is listed, with no mean and a coverage of 0."""
    return json_response(await read_days(connection, caller.tenant_id, user_id, cursor or start, end, limit))


@router.get(
    "/users/{user_id}/exposure/period", response_model=Period, openapi_extra=allow("viewer", "user", scoped=True)
)
@short_cut
async def get_period(
    connection: ReadingDep,
    caller: CallerDep,
    user_id: UUID,
    start: Annotated[Moment, Query(description="Floored to the minute.")],
    end: Annotated[Moment | None, Query(description="Floored to the minute, and not included. Now by default.")] = None,
    activity: Annotated[Activity | None, Query(description="For the dose, in place of the diary.")] = None,
) -> Response:
    """A shift, a commute or any other period of up to 1,100 days."""
    stretch = Stretch(user_id, floor_minute(start), floor_minute(end) if end else now_minute())
    return json_response(await read_any(connection, caller.tenant_id, stretch, activity))
