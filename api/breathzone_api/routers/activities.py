"""A wearer's diary. It holds no levels, so a blinded wearer keeps one too."""

from typing import Annotated
from uuid import UUID

from fastapi import Query

from breathzone.exposure.diary import service
from breathzone.exposure.diary.labels import Labels, likeliest_labels
from breathzone.exposure.diary.schemas import ActivityCreate, ActivityPage, ActivityRead, ActivityUpdate
from breathzone.exposure.stretches.schemas import RangePaging, StaffPaging
from breathzone.kit.schemas import Moment
from breathzone.kit.times import now
from breathzone_api.access import allow, guarded_router
from breathzone_api.among import AmongDep
from breathzone_api.dependencies import CallerDep, TransactionDep

READ = allow("viewer", "user", scoped=True, blinded=True)
WRITE = allow("field_worker", "user", scoped=True, blinded=True)

router = guarded_router("activities")


@router.post("/users/{user_id}/activities", status_code=201, openapi_extra=WRITE)
async def create_activity(transaction: TransactionDep, user_id: UUID, wanted: ActivityCreate) -> ActivityRead:
    """Safe to send twice. Where entries overlap, the one made last holds."""
    return await service.create(transaction, user_id, wanted)


@router.get("/activities", openapi_extra=allow("viewer", scoped=True))
async def list_activities(among: AmongDep, paging: Annotated[StaffPaging, Query()]) -> ActivityPage:
    return await service.page(await among.narrowed(paging, paging.user_id, paging.group_id), paging)


@router.get("/users/{user_id}/activities", openapi_extra=READ)
async def list_user_activities(among: AmongDep, user_id: UUID, paging: Annotated[RangePaging, Query()]) -> ActivityPage:
    return await service.page(await among.narrowed(paging, user_id), paging)


@router.get("/users/{user_id}/activities/labels", openapi_extra=READ)
async def list_labels(
    among: AmongDep, user_id: UUID, at: Annotated[Moment | None, Query(description="Now by default.")] = None
) -> Labels:
    """The labels that this person has used, with the likeliest for that moment first."""
    async with among.reading() as connection:
        return await likeliest_labels(connection, among.tenant_id, user_id, at or now())


@router.get("/users/{user_id}/activities/{activity_id}", openapi_extra=READ)
async def get_activity(transaction: TransactionDep, user_id: UUID, activity_id: UUID) -> ActivityRead:
    return service.read((await service.get(transaction, user_id, activity_id)).model_dump())


@router.patch("/users/{user_id}/activities/{activity_id}", openapi_extra=WRITE)
async def update_activity(
    transaction: TransactionDep, user_id: UUID, activity_id: UUID, change: ActivityUpdate
) -> ActivityRead:
    """Giving `end` stops one that is running."""
    return await service.update(transaction, user_id, activity_id, change)


@router.delete("/users/{user_id}/activities/{activity_id}", status_code=204, openapi_extra=WRITE)
async def delete_activity(transaction: TransactionDep, caller: CallerDep, user_id: UUID, activity_id: UUID) -> None:
    await service.delete(transaction, caller, user_id, activity_id)
