"""One-time links that sign a browser in."""

from typing import Annotated
from uuid import UUID

from fastapi import Query, Request
from sqlmodel import col

from breathzone.accounts.keys.schemas import KeyIssued
from breathzone.accounts.pairings import service
from breathzone.accounts.pairings.schemas import PairingCreate, PairingIssued, PairingRead, PairingRedeem
from breathzone.kit.schemas import Page
from breathzone.kit.settings import settings
from breathzone.kit.times import now
from breathzone.store.paging import Paging, matching, page_of
from breathzone.store.tables.pairings import Pairing
from breathzone_api.access import PUBLIC, allow, guarded_router
from breathzone_api.dependencies import CallerDep, ContextDep, TransactionDep

router = guarded_router("pairings")


class PairingFilter(Paging):
    user_id: UUID | None = None
    for_staff: bool | None = None


@router.post("/pairings", status_code=201, openapi_extra=allow("field_worker", scoped=True))
async def create_pairing(
    request: Request, transaction: TransactionDep, caller: CallerDep, wanted: PairingCreate
) -> PairingIssued:
    """A link and its QR code. It stops working when it is used or expires, or when the key that made it is revoked."""
    return await service.create(transaction, caller, wanted, settings().public_url or str(request.base_url))


@router.post("/pairings/redeem", status_code=201, openapi_extra=PUBLIC)
async def redeem_pairing(context: ContextDep, offered: PairingRedeem) -> KeyIssued:
    """Trade a link's code for a new key: a user key, or a tenant key for the coordinator's view."""
    return await service.redeem(context.backends.database, offered)


@router.delete("/pairings/{pairing_id}", status_code=204, openapi_extra=allow("field_worker", scoped=True))
async def withdraw_pairing(transaction: TransactionDep, caller: CallerDep, pairing_id: UUID) -> None:
    """Stop a link that has not been used yet."""
    await service.withdraw(transaction, caller, await transaction.get(Pairing, pairing_id))


@router.get("/pairings", openapi_extra=allow("field_worker", scoped=True))
async def list_pairings(
    transaction: TransactionDep, caller: CallerDep, wanted: Annotated[PairingFilter, Query()]
) -> Page[PairingRead]:
    """The links that still work, without their codes. Only a manager sees those for staff."""
    conditions = [Pairing.expires_at > now(), *matching(Pairing, wanted.model_copy(update={"for_staff": None}))]
    if wanted.for_staff is not None:
        conditions.append(col(Pairing.user_id).is_(None) if wanted.for_staff else col(Pairing.user_id).is_not(None))
    if not caller.has_role("manager"):
        conditions.append(col(Pairing.user_id).is_not(None))
    pairings, cursor = await page_of(transaction, Pairing, wanted, *conditions)
    return Page(items=list(map(PairingRead.of, pairings)), next=cursor)
