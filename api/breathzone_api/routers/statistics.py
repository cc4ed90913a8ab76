"""What a group's measurements add up to."""

from typing import Annotated
from uuid import UUID

from fastapi import Query, Response

from breathzone.exposure.stretches.schemas import Range
from breathzone.overviews.completeness import Completeness, CompletenessQuery, read_completeness
from breathzone.overviews.outline import Outline, read_outline
from breathzone.overviews.statistics.service import Statistics, StatisticsQuery, read_statistics
from breathzone_api.access import allow, guarded_router
from breathzone_api.among import AmongDep
from breathzone_api.bodies import json_response

READ = allow("viewer", scoped=True)

router = guarded_router("statistics")


@router.get("/statistics", response_model=Statistics, openapi_extra=READ)
async def get_statistics(among: AmongDep, wanted: Annotated[StatisticsQuery, Query()]) -> Response:
    """Valid periods by their `twa_8h`, or by their `mean` if longer than 16 hours: EN 689, AIHA, and two arms."""
    among = await among.narrowed(wanted, wanted.user_id, wanted.group_id)
    return json_response(await read_statistics(among, wanted.by, wanted.limit_pm25))


@router.get("/outline", openapi_extra=READ)
async def get_outline(among: AmongDep, group_id: UUID | None = None) -> Outline:
    """How many people there are, when they measured, and the attributes that their statistics can be split by."""
    return await read_outline(await among.narrowed(Range(), group_id=group_id))


@router.get("/completeness", response_model=Completeness, openapi_extra=READ)
async def get_completeness(among: AmongDep, wanted: Annotated[CompletenessQuery, Query()]) -> Response:
    """Coverage and mean by person and local day, in the order of names. A page has at most 10,000 of those days."""
    return json_response(
        await read_completeness(await among.narrowed(Range(), wanted.user_id, wanted.group_id), wanted)
    )
