"""Web Push: subscriptions, the service's VAPID key (RFC 8292) and encryption (RFC 8291)."""

import time
from base64 import urlsafe_b64encode
from typing import Any
from uuid import UUID

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from sqlmodel import col, select
from yarl import URL

from breathzone.alerts.delivery.schemas import PushSubscriptionCreate, from_base64url
from breathzone.kit.errors import NotFound
from breathzone.store.database import Connection, Transaction
from breathzone.store.tables.accounts import Key, User
from breathzone.store.tables.delivery import PushSubscription

MAX_SUBSCRIPTIONS = 10
# A warning that reaches a phone later than this would mislead.
TTL_S = 3600
TOKEN_LIFE_S = 12 * 3600

_KEY = "SELECT private_pem FROM push_keys"
_KEEP_FIRST_KEY = "INSERT INTO push_keys VALUES (true, $1) ON CONFLICT DO NOTHING"


class Pusher:
    """Speaks for this service to push services."""

    def __init__(self, private_pem: bytes) -> None:
        self._vapid = Vapid.from_pem(private_pem)
        # Strictly, the library refuses a contact URL that has a port or a path.
        self._vapid.conf["no-strict"] = True

    @classmethod
    async def load(cls, connection: Connection) -> "Pusher":
        if not await connection.fetchval(_KEY):
            fresh = Vapid()
            fresh.generate_keys()
            await connection.execute(_KEEP_FIRST_KEY, fresh.private_pem())
        return cls(await connection.fetchval(_KEY))

    @property
    def public_key(self) -> str:
        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return urlsafe_b64encode(point).decode().rstrip("=")

    def headers(self, endpoint: str, alert_id: UUID, contact: str) -> dict[str, str]:
        claims = {"aud": str(URL(endpoint).origin()), "sub": contact, "exp": int(time.time()) + TOKEN_LIFE_S}
        return {
            **self._vapid.sign(claims),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(TTL_S),
            "Urgency": "high",
            # A phone that was offline gets only an episode's latest message.
            "Topic": alert_id.hex,
        }


def encrypt(body: bytes, p256dh: bytes, auth: bytes) -> bytes:
    return bytes(
        http_ece.encrypt(body, private_key=ec.generate_private_key(ec.SECP256R1()), dh=p256dh, auth_secret=auth)
    )


async def subscribe(
    transaction: Transaction, user_id: UUID, key_id: UUID, wanted: PushSubscriptionCreate
) -> PushSubscription:
    """Browsers drop subscriptions without telling anyone, so the oldest make room."""
    await transaction.get(User, user_id, lock=True)
    await transaction.get(Key, key_id)
    query = select(PushSubscription).where(
        PushSubscription.tenant_id == transaction.tenant_id, PushSubscription.user_id == user_id
    )
    known = {row.endpoint: row for row in await transaction.session.exec(query.order_by(col(PushSubscription.id)))}
    values: dict[str, Any] = {
        "key_id": key_id,
        "p256dh": from_base64url(wanted.keys.p256dh),
        "auth": from_base64url(wanted.keys.auth),
    }
    if wanted.endpoint in known:
        return known[wanted.endpoint].sqlmodel_update(values)
    for oldest in list(known.values())[: 1 - MAX_SUBSCRIPTIONS]:
        await transaction.session.delete(oldest)
    subscription = PushSubscription(
        tenant_id=transaction.tenant_id, user_id=user_id, endpoint=wanted.endpoint, **values
    )
    transaction.session.add(subscription)
    return subscription


async def unsubscribe(transaction: Transaction, user_id: UUID, subscription_id: UUID) -> None:
    subscription = await transaction.session.get(
        PushSubscription, {"tenant_id": transaction.tenant_id, "id": subscription_id}
    )
    if subscription is None or subscription.user_id != user_id:
        raise NotFound("subscription")
    await transaction.session.delete(subscription)
