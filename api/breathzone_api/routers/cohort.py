"""All of a tenant's wearers at a glance."""

from typing import Annotated

from fastapi import Query, Response

from breathzone.overviews.cohort.service import CohortPage, CohortQuery, read_cohort
from breathzone_api.access import allow, guarded_router
from breathzone_api.bodies import json_response
from breathzone_api.dependencies import CallerDep, ContextDep, minute_asked

router = guarded_router("cohort")

_EXPIRED = {"responses": {"409": {"$ref": "#/components/responses/Conflict"}}}


@router.get("/cohort", response_model=CohortPage, openapi_extra=allow("viewer", scoped=True) | _EXPIRED)
async def get_cohort(context: ContextDep, caller: CallerDep, wanted: Annotated[CohortQuery, Query()]) -> Response:
    """Every wearer's current value, status, shift, coverage, last upload, flags and open alerts.

    The first page fixes the order, and later pages give fresh values in that order. A cursor that is left unused for
    five minutes is answered with 409 `cursor_expired`.
    """
    return json_response(await read_cohort(context.backends.database, caller, wanted, minute_asked(wanted.at)))
