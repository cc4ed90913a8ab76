"""A wearer's home screen."""

from uuid import UUID

from fastapi import Response

from breathzone.overviews.home import Summary, read_summary
from breathzone_api.access import allow, guarded_router
from breathzone_api.bodies import json_response
from breathzone_api.dependencies import At, CallerDep, ContextDep, minute_asked

router = guarded_router("summaries")


@router.get("/users/{user_id}/summary", response_model=Summary, openapi_extra=allow("viewer", "user", scoped=True))
async def get_summary(context: ContextDep, caller: CallerDep, user_id: UUID, at: At = None) -> Response:
    """All that a home screen shows: exposure, forecast, the last hour, indices, today's dose, time left and alerts."""
    database = context.backends.database
    return json_response(await read_summary(database, context.forecasts, caller.tenant_id, user_id, minute_asked(at)))
