"""Alerts, as episodes."""

from typing import Annotated
from uuid import UUID

from fastapi import Query

from breathzone.alerts.listing import AlertFilter, TenantAlertFilter, tenant_alerts
from breathzone.alerts.schemas import AlertRead
from breathzone.kit.schemas import Page
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import CallerDep, ContextDep, ReadingDep
from breathzone_api.short_cut import short_cut

router = guarded_router("alerts")


@router.get("/users/{user_id}/alerts", openapi_extra=allow("viewer", "user", scoped=True))
@short_cut
async def list_user_alerts(
    context: ContextDep, caller: CallerDep, user_id: UUID, wanted: Annotated[AlertFilter, Query()]
) -> Page[AlertRead]:
    """The latest to open first."""
    return await context.alerts.read(caller.tenant_id, user_id, wanted)


@router.get("/alerts", openapi_extra=allow("viewer", scoped=True))
@short_cut
async def list_alerts(
    connection: ReadingDep, caller: CallerDep, wanted: Annotated[TenantAlertFilter, Query()]
) -> Page[AlertRead]:
    """Every wearer's, the latest to open first."""
    return await tenant_alerts(connection, caller.tenant_id, wanted)
