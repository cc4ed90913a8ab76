"""A tenant's own settings and audit log."""

from breathzone.accounts.limits import PRESETS, Limit
from breathzone.accounts.tenants import service
from breathzone.accounts.tenants.schemas import TenantRead, TenantUpdate
from breathzone.kit.schemas import Page
from breathzone.store.audit.schemas import AuditEventRead
from breathzone.store.paging import page_of
from breathzone.store.tables.accounts import AuditEvent
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import PagingQuery, TransactionDep

router = guarded_router("tenant")


@router.get("/tenant", openapi_extra=allow("tenant"))
async def get_tenant(transaction: TransactionDep) -> TenantRead:
    return TenantRead.of(await service.current(transaction))


@router.patch("/tenant", openapi_extra=allow("tenant"))
async def update_tenant(transaction: TransactionDep, change: TenantUpdate) -> TenantRead:
    return TenantRead.of(await service.update(transaction, change))


@router.get("/limit-presets", openapi_extra=allow("tenant", "user"))
async def get_limit_presets() -> dict[str, list[Limit]]:
    """The sets of limits that can be given by name."""
    return {str(name): limits for name, limits in PRESETS.items()}


@router.get("/audit", openapi_extra=allow("tenant"))
async def list_audit_events(transaction: TransactionDep, paging: PagingQuery) -> Page[AuditEventRead]:
    """Changes to keys, assignments, calibrations and limits, exports and erasures, newest first."""
    events, cursor = await page_of(transaction, AuditEvent, paging, newest_first=True)
    return Page(items=list(map(AuditEventRead.of, events)), next=cursor)
