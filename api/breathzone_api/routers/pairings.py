"""One-time links that sign a browser in."""

from uuid import UUID

from fastapi import Request

from breathzone.accounts.keys.schemas import KeyIssued
from breathzone.accounts.pairings import service
from breathzone.accounts.pairings.schemas import PairingCreate, PairingIssued, PairingRedeem
from breathzone.kit.settings import settings
from breathzone_api.access import PUBLIC, allow, guarded_router
from breathzone_api.dependencies import CallerDep, ContextDep, TransactionDep

router = guarded_router("pairings")


@router.post("/pairings", status_code=201, openapi_extra=allow("tenant"))
async def create_pairing(
    request: Request, transaction: TransactionDep, caller: CallerDep, wanted: PairingCreate
) -> PairingIssued:
    """A link and its QR code. It stops working when it is used or expires, or when the key that made it is revoked."""
    return await service.create(transaction, caller.key_id, wanted, settings().public_url or str(request.base_url))


@router.post("/pairings/redeem", status_code=201, openapi_extra=PUBLIC)
async def redeem_pairing(context: ContextDep, offered: PairingRedeem) -> KeyIssued:
    """Trade a link's code for a new key: a user key, or a tenant key for the coordinator's view."""
    return await service.redeem(context.backends.database, offered)


@router.delete("/pairings/{pairing_id}", status_code=204, openapi_extra=allow("tenant"))
async def withdraw_pairing(transaction: TransactionDep, pairing_id: UUID) -> None:
    """Stop a link that has not been used yet."""
    await service.withdraw(transaction, pairing_id)
