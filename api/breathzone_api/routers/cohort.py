"""All of a tenant's wearers at a glance."""

from typing import Annotated

from fastapi import Query, Response

from breathzone.kit.schemas import Text
from breathzone.overviews.cohort.service import MAX_PAGE, CohortPage, Sort, first_page, later_page
from breathzone.overviews.cohort.snapshots import CURSOR_PATTERN, Cursor
from breathzone_api.access import allow, guarded_router
from breathzone_api.bodies import json_response
from breathzone_api.dependencies import At, CallerDep, ContextDep, minute_asked

router = guarded_router("cohort")

_EXPIRED = {"responses": {"409": {"$ref": "#/components/responses/Conflict"}}}


@router.get("/cohort", response_model=CohortPage, openapi_extra=allow("viewer") | _EXPIRED)
async def get_cohort(
    context: ContextDep,
    caller: CallerDep,
    sort: Sort = "attention",
    search: Annotated[Text | None, Query(description="Only names that contain this, in any letter case.")] = None,
    at: At = None,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 100,
    cursor: Annotated[str | None, Query(pattern=CURSOR_PATTERN, description="The `next` of the page before.")] = None,
) -> Response:
    """Every wearer's current value, status, coverage, last upload, flags and open alerts.

    The first page fixes the order, and later pages give fresh values in that order. A cursor that is left unused for
    five minutes is answered with 409 `cursor_expired`.
    """
    backends, at_minute = context.backends, minute_asked(at)
    if cursor:
        return json_response(await later_page(backends, caller.tenant_id, Cursor.parse(cursor), at_minute, limit))
    return json_response(await first_page(backends, caller.tenant_id, sort, search, at_minute, limit))
