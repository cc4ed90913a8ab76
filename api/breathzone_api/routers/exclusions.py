"""Time that is left out of every answer: not worn, or the sensor was wet."""

from typing import Annotated
from uuid import UUID

from fastapi import Query

from breathzone.exposure import exclusions
from breathzone.exposure.exclusions import ExclusionPage, ExclusionRead
from breathzone.exposure.stretches.schemas import RangePaging
from breathzone.intake.exclusions import service
from breathzone.intake.exclusions.schemas import ExclusionCreate, ExclusionPaging
from breathzone_api.access import allow, guarded_router
from breathzone_api.among import AmongDep
from breathzone_api.dependencies import CallerDep, ContextDep, TransactionDep

READ, WRITE = allow("viewer", scoped=True), allow("field_worker", scoped=True)

router = guarded_router("exclusions")


@router.post("/exclusions", status_code=201, openapi_extra=WRITE)
async def create_exclusion(
    transaction: TransactionDep, context: ContextDep, caller: CallerDep, wanted: ExclusionCreate
) -> ExclusionRead:
    """The minutes become gaps, and their raw readings stay. The `author` is the key's label."""
    exclusion_id = await service.create(transaction, context.backends.cache, caller, wanted)
    return await exclusions.read_one(transaction.connection, transaction.tenant_id, exclusion_id)


@router.get("/exclusions", openapi_extra=READ)
async def list_exclusions(among: AmongDep, paging: Annotated[ExclusionPaging, Query()]) -> ExclusionPage:
    """`user_id` and `group_id` also find the exclusions of the devices that those people wore."""
    return await exclusions.page(
        await among.narrowed(paging, paging.user_id, paging.group_id), paging, paging.device_id
    )


@router.get("/users/{user_id}/exclusions", openapi_extra=allow("viewer", "user", scoped=True))
async def list_user_exclusions(
    among: AmongDep, user_id: UUID, paging: Annotated[RangePaging, Query()]
) -> ExclusionPage:
    return await exclusions.page(await among.narrowed(paging, user_id), paging)


@router.get("/exclusions/{exclusion_id}", openapi_extra=READ)
async def get_exclusion(among: AmongDep, exclusion_id: UUID) -> ExclusionRead:
    async with among.reading() as connection:
        return await exclusions.read_one(connection, among.tenant_id, exclusion_id)


@router.delete("/exclusions/{exclusion_id}", status_code=204, openapi_extra=WRITE)
async def delete_exclusion(
    transaction: TransactionDep, context: ContextDep, caller: CallerDep, exclusion_id: UUID
) -> None:
    """The minutes count again. A field worker may undo only what their own key excluded."""
    await service.delete(transaction, context.backends.cache, caller, exclusion_id)
