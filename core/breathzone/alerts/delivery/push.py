"""Speak to push services for this service: Web Push (RFC 8030), its encryption (RFC 8291) and VAPID (RFC 8292)."""

import time
from base64 import urlsafe_b64encode
from functools import lru_cache
from typing import cast
from uuid import UUID

import http_ece
import msgspec
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from yarl import URL

from breathzone.kit.settings import is_contact, settings
from breathzone.store.database import Connection

# A warning that reaches a phone later than this would mislead.
TTL_S = 3600
# Apple asks that a token be renewed at most once an hour, and refuses one that ends over a day ahead.
TOKEN_PERIOD_S = 6 * 3600
PLACEHOLDER_CONTACT = "mailto:breathzone@example.org"

_KEY = "SELECT private_pem FROM push_keys"
_KEEP_FIRST_KEY = "INSERT INTO push_keys VALUES (true, $1) ON CONFLICT DO NOTHING"


def contact() -> str:
    """Apple refuses every message whose contact is not a public address, as a public URL need not be."""
    candidates = settings().push_contact, settings().public_url
    return next((each for each in candidates if each and is_contact(each)), PLACEHOLDER_CONTACT)


class Pusher:
    def __init__(self, private_pem: bytes, contact: str) -> None:
        self._key = cast(ec.EllipticCurvePrivateKey, serialization.load_pem_private_key(private_pem, None))
        self._contact = contact
        self._token = lru_cache(maxsize=100)(self._sign)
        self.public_key = _base64url(self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))

    @classmethod
    async def load(cls, connection: Connection) -> "Pusher":
        if not await connection.fetchval(_KEY):
            fresh = ec.generate_private_key(ec.SECP256R1())
            await connection.execute(
                _KEEP_FIRST_KEY, fresh.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
            )
        return cls(await connection.fetchval(_KEY), contact())

    def headers(self, endpoint: str, ttl_s: int, topic: UUID | None) -> dict[str, str]:
        """A phone that was offline gets only the latest message of a `topic`."""
        expires = (int(time.time()) // TOKEN_PERIOD_S + 2) * TOKEN_PERIOD_S
        return {
            "Authorization": f"vapid t={self._token(str(URL(endpoint).origin()), expires)},k={self.public_key}",
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(ttl_s),
            "Urgency": "high",
        } | ({"Topic": topic.hex} if topic else {})

    def _sign(self, audience: str, expires: int) -> str:
        """Deterministically (RFC 6979), so that every process has the same token throughout a period."""
        parts = {"typ": "JWT", "alg": "ES256"}, {"aud": audience, "exp": expires, "sub": self._contact}
        text = ".".join(_base64url(msgspec.json.encode(part)) for part in parts)
        r, s = decode_dss_signature(self._key.sign(text.encode(), ec.ECDSA(SHA256(), deterministic_signing=True)))
        return f"{text}.{_base64url(r.to_bytes(32) + s.to_bytes(32))}"


def encrypt(body: bytes, p256dh: bytes, auth: bytes) -> bytes:
    return bytes(
        http_ece.encrypt(body, private_key=ec.generate_private_key(ec.SECP256R1()), dh=p256dh, auth_secret=auth)
    )


def _base64url(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")
