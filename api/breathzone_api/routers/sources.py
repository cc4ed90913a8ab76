"""Where exposure comes from: activities and peaks."""

from typing import Annotated
from uuid import UUID

from fastapi import Query

from breathzone.exposure.diary.shares import ActivityShares, read_shares
from breathzone.exposure.peaks.service import MAX_DAYS, Peaks, read_peaks
from breathzone.exposure.stretches.schemas import GroupRange, RecentRange
from breathzone_api.access import allow, guarded_router
from breathzone_api.among import AmongDep

Wanted = Annotated[RecentRange, Query()]

router = guarded_router("sources")


@router.get("/users/{user_id}/exposure/by-activity", openapi_extra=allow("viewer", "user", scoped=True))
async def get_exposure_by_activity(among: AmongDep, user_id: UUID, wanted: Wanted) -> ActivityShares:
    """An item for each label in the diary, and one for the rest. The range may be up to 1,100 days long."""
    return await read_shares(await among.narrowed(wanted.filled(), user_id))


@router.get("/exposure/by-activity", openapi_extra=allow("viewer", scoped=True))
async def get_group_exposure_by_activity(among: AmongDep, wanted: Annotated[GroupRange, Query()]) -> ActivityShares:
    """The same over everyone's minutes together, so that someone who measured for longer weighs more."""
    return await read_shares(await among.narrowed(wanted.filled(), group_id=wanted.group_id))


@router.get("/users/{user_id}/peaks", openapi_extra=allow("viewer", "user", scoped=True))
async def get_peaks(among: AmongDep, user_id: UUID, wanted: Wanted) -> Peaks:
    """The rises above the wearer's own background that touch a range of up to 366 days, in the order of time."""
    return await read_peaks(await among.narrowed(wanted.filled(MAX_DAYS), user_id), user_id)
