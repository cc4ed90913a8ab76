"""Erase users and tenants, and delete devices and readings. None of it can be undone."""

from typing import Annotated, Any
from uuid import UUID

from fastapi import Query, Response

from breathzone.accounts.keys.rights import may_erase
from breathzone.custody.erasure import devices, tenants, users
from breathzone.intake.devices import previews
from breathzone.kit.errors import Forbidden, Invalid
from breathzone.kit.schemas import EARLIEST, LATEST, Moment
from breathzone.store.jobs.schemas import JobRead
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import CallerDep, ContextDep, TransactionDep
from breathzone_api.routers.assignments import PREVIEWED, DryRun, preview_response

router = guarded_router("erasure")


@router.delete("/users/{user_id}", status_code=202, openapi_extra=allow("manager", "user", scoped=True, blinded=True))
async def erase_user(transaction: TransactionDep, context: ContextDep, caller: CallerDep, user_id: UUID) -> JobRead:
    """The user is 404 and their keys end at once. Once the job has succeeded, nothing of them is left.

    A user key is refused if the tenant has set `users_may_erase` to false, or a field worker paired it. Otherwise its
    readings are out of sight at once, and those of the last three days are held for three more, in case a late handover
    makes them someone else's.
    """
    if not await may_erase(transaction, caller):
        raise Forbidden("This key may not erase its user. Ask the coordinator.", code="erasure_not_allowed")
    async with transaction.whole_tenant():
        job = await users.request(transaction, context.backends.cache, user_id, by_user=caller.kind == "user")
    return JobRead.of(job)


_DELETION: dict[str, Any] = {
    "status_code": 202,
    "response_model": JobRead,
    "responses": PREVIEWED,
    "openapi_extra": allow("manager", scoped=True),
}


@router.delete("/devices/{device_id}/readings", **_DELETION)
async def delete_readings(
    transaction: TransactionDep,
    context: ContextDep,
    device_id: UUID,
    start: Moment,
    end: Annotated[Moment, Query(description="Not included.")],
    dry_run: DryRun = False,
) -> JobRead | Response:
    """Undo a wrong clock or a wrong upload. Uploads after this call are kept, so corrected readings can follow it."""
    if dry_run:
        cut = await devices.checked_cut(transaction, device_id, start, end)
        return preview_response(await previews.of_deletion(transaction, cut))
    return JobRead.of(await devices.delete_readings(transaction, context.backends.cache, device_id, start, end))


@router.delete("/devices/{device_id}", **_DELETION)
async def delete_device(
    transaction: TransactionDep,
    context: ContextDep,
    device_id: UUID,
    delete_history: Annotated[bool, Query(description="Needed if any wearer has readings from this device.")] = False,
    dry_run: DryRun = False,
) -> JobRead | Response:
    """The device is 404 and its keys end at once. The job deletes its readings and minutes."""
    if dry_run:
        cut = await devices.checked_cut(transaction, device_id, EARLIEST, LATEST)
        return preview_response(await previews.of_deletion(transaction, cut))
    cache = context.backends.cache
    return JobRead.of(await devices.request(transaction, cache, device_id, delete_history=delete_history))


@router.delete("/tenant", status_code=202, openapi_extra=allow("manager"))
async def erase_own_tenant(
    context: ContextDep, caller: CallerDep, confirm: Annotated[UUID, Query(description="The tenant's own id.")]
) -> JobRead:
    """Erase everything. Every key ends at once, so only the operator can follow the job."""
    if confirm != caller.tenant_id:
        raise Invalid("confirm must be this tenant's id, which GET /tenant gives.", code="not_confirmed")
    return await tenants.request(context.backends, caller.tenant_id)


@router.delete("/admin/tenants/{tenant_id}", status_code=202, openapi_extra=allow("admin"))
async def erase_tenant(context: ContextDep, tenant_id: UUID) -> JobRead:
    """Every key ends at once. The tenant is listed until the job has succeeded."""
    return await tenants.request(context.backends, tenant_id)
