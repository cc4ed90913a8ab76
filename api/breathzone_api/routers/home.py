"""A wearer's home screen."""

from uuid import UUID

from fastapi import Response

from breathzone.kit.times import now_minute
from breathzone.overviews.home_schemas import SensorStatus, Summary
from breathzone_api.access import allow, guarded_router
from breathzone_api.bodies import json_response
from breathzone_api.dependencies import At, CallerDep, ContextDep, minute_asked
from breathzone_api.short_cut import short_cut

router = guarded_router("summaries")


@router.get("/users/{user_id}/summary", response_model=Summary, openapi_extra=allow("viewer", "user", scoped=True))
@short_cut
async def get_summary(context: ContextDep, caller: CallerDep, user_id: UUID, at: At = None) -> Response:
    """All that a home screen shows: exposure, forecast, the last hour, indices, today's dose, time left and alerts."""
    return json_response(await context.home.read(caller.tenant_id, user_id, minute_asked(at)))


@router.get(
    "/users/{user_id}/sensor",
    response_model=SensorStatus,
    openapi_extra=allow("viewer", "user", scoped=True, blinded=True),
)
async def get_sensor_status(context: ContextDep, caller: CallerDep, user_id: UUID) -> Response:
    """Whether the wearer's sensor works. It tells no level, so a member of a blinded group may ask."""
    status = await context.home.read_sensor(caller.tenant_id, user_id, now_minute() + 1, is_blinded=caller.is_blinded)
    return json_response(status)
