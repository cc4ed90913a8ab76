"""A tenant's own settings and audit log."""

from contextlib import nullcontext
from typing import Annotated
from uuid import UUID

from fastapi import Query
from pydantic import Field
from sqlmodel import col

from breathzone.accounts.limits import PRESETS, Limit
from breathzone.accounts.tenants import service
from breathzone.accounts.tenants.schemas import TenantRead, TenantUpdate
from breathzone.accounts.users.levels import touch_followers
from breathzone.accounts.users.service import RULES
from breathzone.alerts.corrections import changing_rules
from breathzone.kit.schemas import Page, Text
from breathzone.store.audit.schemas import AuditEventRead
from breathzone.store.audit.service import describe
from breathzone.store.paging import Paging, matching, page_of
from breathzone.store.tables.accounts import AuditEvent
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import ContextDep, TransactionDep

router = guarded_router("tenant")


class AuditFilter(Paging):
    action: Text | None = Field(None, description="An action, or how it begins.", examples=["assignment."])
    key_id: UUID | None = None
    user_id: UUID | None = None
    device_id: UUID | None = None


@router.get("/tenant", openapi_extra=allow("viewer", scoped=True))
async def get_tenant(transaction: TransactionDep) -> TenantRead:
    return TenantRead.of(await service.current(transaction))


@router.patch("/tenant", openapi_extra=allow("manager"))
async def update_tenant(transaction: TransactionDep, context: ContextDep, change: TenantUpdate) -> TenantRead:
    async with changing_rules(transaction) if change.model_fields_set & RULES else nullcontext():
        tenant = await service.update(transaction, change)
        if "alert_pm25" in change.model_fields_set:
            await touch_followers(transaction, context.backends.cache)
    return TenantRead.of(tenant)


@router.get("/limit-presets", openapi_extra=allow("viewer", "user", scoped=True, blinded=True))
async def get_limit_presets() -> dict[str, list[Limit]]:
    """The sets of limits that can be given by name."""
    return {str(name): limits for name, limits in PRESETS.items()}


@router.get("/audit", openapi_extra=allow("viewer", scoped=True))
async def list_audit_events(
    transaction: TransactionDep, wanted: Annotated[AuditFilter, Query()]
) -> Page[AuditEventRead]:
    """Who changed or took what, newest first. A key that is limited to groups sees the events about their members."""
    conditions = matching(AuditEvent, wanted.model_copy(update={"action": None}))
    if wanted.action:
        conditions.append(col(AuditEvent.action).startswith(wanted.action, autoescape=True))
    events, cursor = await page_of(transaction, AuditEvent, wanted, *conditions, newest_first=True)
    return Page(items=await describe(transaction, events), next=cursor)
