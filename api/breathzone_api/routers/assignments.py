"""Who wore a device when."""

from uuid import UUID

from breathzone.intake.devices import assignments
from breathzone.intake.devices.schemas import AssignmentCreate, AssignmentRead, AssignmentUpdate
from breathzone.kit.schemas import Page
from breathzone.store.paging import page_of
from breathzone.store.tables.accounts import User
from breathzone.store.tables.devices import Assignment, Device
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import ContextDep, PagingQuery, TransactionDep

router = guarded_router("assignments")


@router.post("/devices/{device_id}/assignments", status_code=201, openapi_extra=allow("field_worker"))
async def assign_device(
    transaction: TransactionDep, context: ContextDep, device_id: UUID, wanted: AssignmentCreate
) -> AssignmentRead:
    """Ends the open assignment at `start`. Any other overlap is 409. Readings follow by the time of measurement."""
    return AssignmentRead.of(await assignments.create(transaction, context.backends.cache, device_id, wanted))


@router.get("/devices/{device_id}/assignments", openapi_extra=allow("viewer", scoped=True))
async def list_device_assignments(
    transaction: TransactionDep, device_id: UUID, paging: PagingQuery
) -> Page[AssignmentRead]:
    await transaction.get(Device, device_id)
    rows, cursor = await page_of(transaction, Assignment, paging, Assignment.device_id == device_id)
    return Page(items=list(map(AssignmentRead.of, rows)), next=cursor)


@router.get("/users/{user_id}/assignments", openapi_extra=allow("viewer", "user", scoped=True, blinded=True))
async def list_user_assignments(
    transaction: TransactionDep, user_id: UUID, paging: PagingQuery
) -> Page[AssignmentRead]:
    await transaction.get(User, user_id)
    rows, cursor = await page_of(transaction, Assignment, paging, Assignment.user_id == user_id)
    return Page(items=list(map(AssignmentRead.of, rows)), next=cursor)


@router.patch("/devices/{device_id}/assignments/{assignment_id}", openapi_extra=allow("field_worker"))
async def correct_assignment(
    transaction: TransactionDep, context: ContextDep, device_id: UUID, assignment_id: UUID, change: AssignmentUpdate
) -> AssignmentRead:
    """End or correct an assignment. Every answer about the past follows at once."""
    cache = context.backends.cache
    return AssignmentRead.of(await assignments.update(transaction, cache, device_id, assignment_id, change))


@router.delete("/devices/{device_id}/assignments/{assignment_id}", status_code=204, openapi_extra=allow("field_worker"))
async def delete_assignment(
    transaction: TransactionDep, context: ContextDep, device_id: UUID, assignment_id: UUID
) -> None:
    """The readings stay with the device."""
    await assignments.delete(transaction, context.backends.cache, device_id, assignment_id)
