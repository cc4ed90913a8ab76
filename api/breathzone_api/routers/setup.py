"""The first run: a link that lets the operator make the first tenant in a browser."""

import secrets
from datetime import timedelta

from fastapi import Request
from pydantic import Field

from breathzone.accounts.keys.secrets import digest_of
from breathzone.accounts.tenants import service as tenants
from breathzone.accounts.tenants.schemas import TenantCreate, TenantCreated
from breathzone.kit.errors import Conflict, NotFound
from breathzone.kit.schemas import Output, Text
from breathzone.kit.settings import settings
from breathzone.store.database import Database
from breathzone.store.paging import Paging
from breathzone_api.access import PUBLIC, allow, guarded_router
from breathzone_api.dependencies import ContextDep

router = guarded_router("admin")

CODE_BYTES = 16
LINK_LIFE = timedelta(days=1)


class SetupLink(Output):
    url: str = Field(description="Works once, for a day.", examples=["https://air.example.org/app/#setup=CODE"])


class FirstTenant(TenantCreate):
    code: Text = Field(description="What follows `#setup=` in the link.", examples=["3q2-7wE5kZbX1mJt0aVcHg"])


@router.post("/admin/setup-links", status_code=201, openapi_extra=allow("admin"))
async def create_setup_link(request: Request, context: ContextDep) -> SetupLink:
    """The link that `breathzone serve` prints. It is 409 `set_up` once there is a tenant."""
    if await _has_tenant(context.backends.database):
        raise Conflict("There is a tenant already.", code="set_up")
    code = secrets.token_urlsafe(CODE_BYTES)
    await context.backends.redis.set(_entry_of(code), 1, ex=LINK_LIFE)
    base_url = settings().public_url or str(request.base_url)
    # A browser sends no fragment, so the code reaches no proxy's log.
    return SetupLink(url=f"{base_url.rstrip('/')}/app/#setup={code}")


@router.post("/setup", status_code=201, openapi_extra=PUBLIC)
async def create_first_tenant(context: ContextDep, wanted: FirstTenant) -> TenantCreated:
    """Trade a setup link's code for the first tenant and its key. No code works while there is a tenant."""
    database = context.backends.database
    if await _has_tenant(database) or not await context.backends.redis.delete(_entry_of(wanted.code)):
        raise NotFound("setup link: it was used or has expired, or the service is set up already")
    return await tenants.create(database, wanted)


async def _has_tenant(database: Database) -> bool:
    return bool((await tenants.list_all(database, Paging(limit=1))).items)


def _entry_of(code: str) -> str:
    return f"setup:{digest_of(code).hex()}"
