"""Hand a key to a browser without ever putting it in a URL."""

import secrets
from datetime import timedelta
from uuid import UUID

import segno

from breathzone.accounts.keys import service as keys
from breathzone.accounts.keys.schemas import KeyIssued
from breathzone.accounts.keys.secrets import digest_of
from breathzone.accounts.pairings.schemas import PairingCreate, PairingIssued, PairingRedeem
from breathzone.kit.errors import NotFound
from breathzone.kit.times import now
from breathzone.store.audit.service import record
from breathzone.store.database import Database, Transaction
from breathzone.store.tables.accounts import User
from breathzone.store.tables.pairings import Pairing

CODE_BYTES = 16

_FIND = "SELECT tenant_id, key_id FROM pairings WHERE digest = $1"
_USE = "DELETE FROM pairings WHERE tenant_id = $1 AND digest = $2 AND expires_at > now() RETURNING id, user_id"
_DROP_EXPIRED = "DELETE FROM pairings WHERE tenant_id = $1 AND expires_at < now()"


async def create(transaction: Transaction, key_id: UUID, wanted: PairingCreate, base_url: str) -> PairingIssued:
    if wanted.user_id:
        await transaction.get(User, wanted.user_id)
    await transaction.connection.execute(_DROP_EXPIRED, transaction.tenant_id)
    code = secrets.token_urlsafe(CODE_BYTES)
    pairing = Pairing(
        tenant_id=transaction.tenant_id,
        digest=digest_of(code),
        key_id=key_id,
        user_id=wanted.user_id,
        expires_at=now() + timedelta(minutes=wanted.valid_minutes),
    )
    transaction.session.add(pairing)
    record(transaction, "pairing.created", user_id=wanted.user_id, pairing_id=pairing.id)
    # A browser sends no fragment, so the code reaches no proxy's log.
    url = f"{base_url.rstrip('/')}/app/#pair={code}"
    qr_code = segno.make_qr(url, error="m").svg_data_uri(scale=6, light="#fff")
    return PairingIssued.of(pairing, url=url, qr_code=qr_code)


async def withdraw(transaction: Transaction, pairing_id: UUID) -> None:
    pairing = await transaction.get(Pairing, pairing_id)
    await transaction.session.delete(pairing)
    record(transaction, "pairing.withdrawn", user_id=pairing.user_id, pairing_id=pairing.id)


async def redeem(database: Database, offered: PairingRedeem) -> KeyIssued:
    digest = digest_of(offered.code)
    async with database.across_tenants() as connection:
        maker = await connection.fetchrow(_FIND, digest)
    if maker:
        async with database.transaction(maker["tenant_id"], maker["key_id"]) as transaction:
            if used := await transaction.connection.fetchrow(_USE, transaction.tenant_id, digest):
                user_id = used["user_id"]
                record(transaction, "pairing.redeemed", user_id=user_id, pairing_id=used["id"])
                return keys.issue(transaction, "user" if user_id else "tenant", label=offered.label, user_id=user_id)
    raise NotFound("pairing: its link was used, withdrawn or has expired")
