"""Create and edit tenants."""

from uuid import UUID

from breathzone.accounts.keys import service as keys
from breathzone.accounts.limits import PRESETS
from breathzone.accounts.tenants.schemas import TenantCreate, TenantCreated, TenantRead, TenantUpdate
from breathzone.kit.errors import NotFound
from breathzone.kit.schemas import Page
from breathzone.store.audit.service import record
from breathzone.store.database import Database, Transaction
from breathzone.store.paging import Paging
from breathzone.store.tables.accounts import Tenant

_PAGE = "SELECT * FROM tenants WHERE id > $1 ORDER BY id LIMIT $2"


async def create(database: Database, wanted: TenantCreate) -> TenantCreated:
    tenant = Tenant(name=wanted.name, limits=[limit.model_dump() for limit in PRESETS["paper"]])
    async with database.transaction(tenant.id) as transaction:
        transaction.session.add(tenant)
        await transaction.session.flush()
        return TenantCreated.of(tenant, key=keys.issue(transaction, "tenant", label="First key").key)


async def list_all(database: Database, paging: Paging) -> Page[TenantRead]:
    async with database.across_tenants() as connection:
        rows = await connection.fetch(_PAGE, paging.cursor or UUID(int=0), paging.limit + 1)
    tenants = [TenantRead.model_validate(dict(row)) for row in rows[: paging.limit]]
    return Page(items=tenants, next=str(tenants[-1].id) if len(rows) > paging.limit else None)


async def current(transaction: Transaction) -> Tenant:
    tenant = await transaction.session.get(Tenant, transaction.tenant_id)
    if tenant is None:
        raise NotFound("tenant")
    return tenant


async def update(transaction: Transaction, change: TenantCreate | TenantUpdate) -> Tenant:
    tenant = await current(transaction)
    tenant.sqlmodel_update(change.given())
    record(transaction, "tenant.updated", **change.given())
    return tenant
