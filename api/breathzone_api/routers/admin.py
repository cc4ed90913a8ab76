"""The operator's routes. None of them reads a tenant's people or readings."""

from uuid import UUID

from breathzone.accounts.keys import service as keys
from breathzone.accounts.keys.schemas import KeyIssued
from breathzone.accounts.tenants import service as tenants
from breathzone.accounts.tenants.schemas import TenantCreate, TenantCreated, TenantRead
from breathzone.forecasts import registry
from breathzone.forecasts.versions import SharedModelChoice, SharedModelRead
from breathzone.kit.errors import NotFound
from breathzone.kit.schemas import Page
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import ContextDep, PagingQuery

router = guarded_router("admin")


@router.post("/admin/tenants", status_code=201, openapi_extra=allow("admin"))
async def create_tenant(context: ContextDep, wanted: TenantCreate) -> TenantCreated:
    return await tenants.create(context.backends.database, wanted)


@router.get("/admin/tenants", openapi_extra=allow("admin"))
async def list_tenants(context: ContextDep, paging: PagingQuery) -> Page[TenantRead]:
    return await tenants.list_all(context.backends.database, paging)


@router.patch("/admin/tenants/{tenant_id}", openapi_extra=allow("admin"))
async def rename_tenant(context: ContextDep, tenant_id: UUID, change: TenantCreate) -> TenantRead:
    async with context.backends.database.transaction(tenant_id) as transaction:
        return TenantRead.of(await tenants.update(transaction, change))


@router.post("/admin/tenants/{tenant_id}/keys", status_code=201, openapi_extra=allow("admin"))
async def recover_tenant_key(context: ContextDep, tenant_id: UUID) -> KeyIssued:
    """For a tenant that lost its key. It shows in the tenant's audit log."""
    async with context.backends.database.transaction(tenant_id) as transaction:
        await tenants.current(transaction)
        return keys.issue(transaction, "tenant", label="Issued by the operator")


@router.get("/admin/models", openapi_extra=allow("admin"))
async def list_shared_models(context: ContextDep) -> Page[SharedModelRead]:
    """Newest first."""
    async with context.backends.database.across_tenants() as connection:
        return Page(items=list(map(SharedModelRead.model_validate, await registry.all_shared(connection))), next=None)


@router.put("/admin/model", status_code=204, openapi_extra=allow("admin"))
async def choose_shared_model(context: ContextDep, choice: SharedModelChoice) -> None:
    """Put a shared model in service. Personal parts run only with the one that they were tuned on."""
    async with context.backends.database.across_tenants() as connection, connection.transaction():
        if not await registry.put_shared_in_service(connection, choice.version):
            raise NotFound("shared model")
