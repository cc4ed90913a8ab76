"""What a wearer has breathed."""

from typing import Annotated
from uuid import UUID

from fastapi import Query, Request, Response

from breathzone.exposure.days import timezone_of
from breathzone.exposure.windows import Exposure
from breathzone.kit.errors import Invalid
from breathzone.kit.schemas import Moment
from breathzone.kit.times import DAY_MINUTES, END_MINUTE, ceil_minute, floor_minute, now_minute
from breathzone.record.minutes.series import MAX_SERIES_ITEMS, SeriesPage, Step, read_series
from breathzone.store.subjects import Subjects
from breathzone_api.access import allow, caller_of, guarded_router
from breathzone_api.bodies import json_response
from breathzone_api.context import context_of
from breathzone_api.dependencies import At, CallerDep, ReadingDep, minute_asked
from breathzone_api.short_cut import short_cut

router = guarded_router("exposure")


@router.get("/users/{user_id}/exposure", response_model=Exposure, openapi_extra=allow("viewer", "user", scoped=True))
@short_cut
async def get_exposure(request: Request, user_id: UUID, at: At = None) -> Response:
    """The current level, and each rolling window against its limit."""
    return json_response(
        await context_of(request).exposure.read(caller_of(request).tenant_id, user_id, minute_asked(at))
    )


@router.get("/users/{user_id}/series", response_model=SeriesPage, openapi_extra=allow("viewer", "user", scoped=True))
@short_cut
async def get_series(
    connection: ReadingDep,
    caller: CallerDep,
    user_id: UUID,
    start: Annotated[Moment | None, Query(description="By default, 24 hours before `end`.")] = None,
    end: Annotated[Moment | None, Query(description="Not included. By default, now.")] = None,
    step: Step = "1m",
    limit: Annotated[int, Query(ge=1, le=MAX_SERIES_ITEMS)] = MAX_SERIES_ITEMS,
    cursor: Annotated[int | None, Query(ge=0, le=END_MINUTE, description="The `next` of the page before.")] = None,
) -> Response:
    """Means by minute, quarter of an hour or hour. Gaps are left out, and `median` is given at `1m`."""
    if start and end and start > end:
        raise Invalid("end must not be before start.")
    end_minute = ceil_minute(end) if end else now_minute() + 1
    start_minute = cursor or (floor_minute(start) if start else end_minute - DAY_MINUTES)
    wearer = Subjects.of("user", caller.tenant_id, [user_id])
    page = await read_series(connection, wearer, start_minute, end_minute, step, limit)
    if not page.items:
        await timezone_of(connection, caller.tenant_id, user_id)  # For its 404.
    return json_response(page)
