"""Keys. Each is shown once, and a revoked one ends within 5 seconds in every process."""

from typing import Annotated
from uuid import UUID

from fastapi import Query

from breathzone.accounts.keys import service
from breathzone.accounts.keys.schemas import KeyIssued, KeyLabel, KeyRead
from breathzone.accounts.keys.secrets import IssuedKind
from breathzone.kit.schemas import Page
from breathzone.store.paging import Paging, page_of
from breathzone.store.tables.accounts import Key, User
from breathzone.store.tables.devices import Device
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import CallerDep, TransactionDep

router = guarded_router("keys")


class KeyFilter(Paging):
    kind: IssuedKind | None = None
    user_id: UUID | None = None
    device_id: UUID | None = None


@router.post("/keys", status_code=201, openapi_extra=allow("tenant"))
async def issue_tenant_key(transaction: TransactionDep, wanted: KeyLabel | None = None) -> KeyIssued:
    return service.issue(transaction, "tenant", label=_label(wanted))


@router.post("/ingest-keys", status_code=201, openapi_extra=allow("tenant"))
async def issue_ingest_key(transaction: TransactionDep, wanted: KeyLabel | None = None) -> KeyIssued:
    return service.issue(transaction, "ingest", label=_label(wanted))


@router.post("/users/{user_id}/keys", status_code=201, openapi_extra=allow("tenant"))
async def issue_user_key(transaction: TransactionDep, user_id: UUID, wanted: KeyLabel | None = None) -> KeyIssued:
    await transaction.get(User, user_id)
    return service.issue(transaction, "user", label=_label(wanted), user_id=user_id)


@router.post("/devices/{device_id}/keys", status_code=201, openapi_extra=allow("tenant"))
async def issue_device_key(transaction: TransactionDep, device_id: UUID, wanted: KeyLabel | None = None) -> KeyIssued:
    await transaction.get(Device, device_id)
    return service.issue(transaction, "device", label=_label(wanted), device_id=device_id)


@router.get("/keys", openapi_extra=allow("tenant"))
async def list_keys(transaction: TransactionDep, wanted: Annotated[KeyFilter, Query()]) -> Page[KeyRead]:
    given = wanted.model_dump(exclude=set(Paging.model_fields), exclude_none=True)
    keys, cursor = await page_of(transaction, Key, wanted, *[getattr(Key, name) == given[name] for name in given])
    return Page(items=list(map(KeyRead.of, keys)), next=cursor)


@router.get("/me", openapi_extra=allow("tenant", "user", "device", "ingest"))
async def get_own_key(transaction: TransactionDep, caller: CallerDep) -> KeyRead:
    """Whose key this is."""
    return KeyRead.of(await transaction.get(Key, caller.key_id))


@router.delete("/me", status_code=204, openapi_extra=allow("tenant", "user"))
async def revoke_own_key(transaction: TransactionDep, caller: CallerDep) -> None:
    """Sign out."""
    await service.revoke(transaction, await transaction.get(Key, caller.key_id))


@router.post("/keys/{key_id}/rotate", status_code=201, openapi_extra=allow("tenant"))
async def rotate_key(transaction: TransactionDep, key_id: UUID) -> KeyIssued:
    """Replace a key at once. For an overlap, issue a new one and revoke the old one later."""
    return await service.rotate(transaction, await transaction.get(Key, key_id))


@router.delete("/keys/{key_id}", status_code=204, openapi_extra=allow("tenant"))
async def revoke_key(transaction: TransactionDep, key_id: UUID) -> None:
    await service.revoke(transaction, await transaction.get(Key, key_id))


def _label(wanted: KeyLabel | None) -> str | None:
    return wanted.label if wanted else None
