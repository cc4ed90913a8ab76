"""Hand a key to a browser without ever putting it in a URL."""

import secrets
from datetime import timedelta

import segno
from sqlmodel import select

from breathzone.accounts.keys import service as keys
from breathzone.accounts.keys.callers import Caller
from breathzone.accounts.keys.rights import granted, require_manager
from breathzone.accounts.keys.schemas import KeyIssued, Rights
from breathzone.accounts.keys.secrets import digest_of
from breathzone.accounts.pairings.schemas import PairingCreate, PairingIssued, PairingRedeem
from breathzone.kit.errors import NotFound
from breathzone.kit.times import now
from breathzone.store.audit.service import record
from breathzone.store.database import Database, Transaction
from breathzone.store.rows import Columns
from breathzone.store.tables.accounts import Key, User
from breathzone.store.tables.pairings import Pairing

CODE_BYTES = 16

_FIND = "SELECT tenant_id, key_id FROM pairings WHERE digest = $1"
_USE = "DELETE FROM pairings WHERE tenant_id = $1 AND digest = $2 AND expires_at > now() RETURNING *"
_DROP_EXPIRED = "DELETE FROM pairings WHERE tenant_id = $1 AND expires_at < now()"


async def create(transaction: Transaction, maker: Caller, wanted: PairingCreate, base_url: str) -> PairingIssued:
    staff: Columns = {}
    if wanted.user_id:
        await transaction.get(User, wanted.user_id)
    else:
        asked = Rights(role=wanted.role, group_ids=wanted.group_ids, expires_at=wanted.key_expires_at)
        rights = await granted(transaction, maker, asked)
        staff = {"role": rights.role, "group_ids": rights.group_ids, "key_expires_at": rights.expires_at}
    ends = now() + timedelta(minutes=wanted.valid_minutes)
    await transaction.connection.execute(_DROP_EXPIRED, transaction.tenant_id)
    code = secrets.token_urlsafe(CODE_BYTES)
    pairing = Pairing(
        tenant_id=transaction.tenant_id,
        digest=digest_of(code),
        key_id=maker.key_id,
        user_id=wanted.user_id,
        label=wanted.label,
        by_field_worker=maker.role == "field_worker",
        expires_at=min(ends, maker.expires_at or ends),
        **staff,
    )
    transaction.session.add(pairing)
    record(transaction, "pairing.created", user_id=wanted.user_id, pairing_id=pairing.id, **staff)
    # A browser sends no fragment, so the code reaches no proxy's log.
    url = f"{base_url.rstrip('/')}/app/#pair={code}"
    qr_code = segno.make_qr(url, error="m").svg_data_uri(scale=6, light="#fff")
    return PairingIssued.of(pairing, url=url, qr_code=qr_code)


async def withdraw(transaction: Transaction, caller: Caller, pairing: Pairing) -> None:
    if not pairing.user_id:
        require_manager(caller)
    await transaction.session.delete(pairing)
    record(transaction, "pairing.withdrawn", user_id=pairing.user_id, pairing_id=pairing.id)


async def withdraw_spares(transaction: Transaction, caller: Caller, key: Key) -> None:
    """Withdraw the links that were out when this phone was paired. Whoever has the phone may have those too."""
    own = Pairing.tenant_id == key.tenant_id, Pairing.user_id == key.user_id, Pairing.created_at < key.created_at
    for pairing in list(await transaction.session.exec(select(Pairing).where(*own))):
        await withdraw(transaction, caller, pairing)


async def redeem(database: Database, offered: PairingRedeem) -> KeyIssued:
    digest = digest_of(offered.code)
    async with database.across_tenants() as connection:
        maker = await connection.fetchrow(_FIND, digest)
    if maker:
        async with database.transaction(maker["tenant_id"], maker["key_id"]) as transaction:
            if used := await transaction.connection.fetchrow(_USE, transaction.tenant_id, digest):
                user_id, label = used["user_id"], used["label"] or offered.label
                record(transaction, "pairing.redeemed", user_id=user_id, pairing_id=used["id"])
                if user_id:
                    return keys.issue(
                        transaction, "user", label=label, user_id=user_id, by_field_worker=used["by_field_worker"]
                    )
                rights = Rights(role=used["role"], group_ids=used["group_ids"], expires_at=used["key_expires_at"])
                return keys.issue(transaction, "tenant", label=label, rights=rights)
    raise NotFound("pairing: its link was used, withdrawn or has expired")
