"""A browser's side of Web Push, behind a stand-in push service."""

import json
import os
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager

import http_ece
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.receiver import Receiver

MAX_BODY_BYTES = 4096


def from_base64url(text):
    return urlsafe_b64decode(text + "==")


def refusal(status, reason):
    return status, {"Content-Type": "application/json"}, json.dumps({"reason": reason})


def claims_of(authorization):
    """Return the claims and the key of a VAPID header (RFC 8292), if its signature holds."""
    head, claims, signature, key = re.fullmatch(
        r"vapid t=([\w-]+)\.([\w-]+)\.([\w-]{86}), ?k=([\w-]{87})", authorization
    ).groups()
    assert json.loads(from_base64url(head)) == {"typ": "JWT", "alg": "ES256"}
    raw = from_base64url(signature)
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), from_base64url(key)).verify(
        encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:])),
        f"{head}.{claims}".encode(),
        ec.ECDSA(SHA256()),
    )
    return json.loads(from_base64url(claims)), key


class PushService(Receiver):
    """Refuses, in Apple's words, what RFC 8030, 8291 or 8292 or Apple's own rules forbid. `refused` has the reasons."""

    def __init__(self):
        super().__init__()
        self.server_key, self.refused, self._tokens, self._sender_keys = None, [], set(), {}

    def answer(self, request):
        if fault := self._fault_of_token(request) or self._fault_of_message(request):
            self.refused.append(fault[1])
            return refusal(*fault)
        return self.statuses.pop(0) if self.statuses else 201

    def _fault_of_token(self, request):
        authorization = request.headers.get("authorization", "")
        try:
            claims, key = claims_of(authorization)
        except (AttributeError, AssertionError, ValueError, InvalidSignature):
            return 403, "BadJwtToken"
        if key != (self.server_key or key):
            return 403, "VapidPkHashMismatch"
        host = re.fullmatch(r"(?:mailto:[^@\s<>]+@|https://)([^/:\s<>]+)\S*", claims.get("sub", ""))
        is_reachable = host and "." in host[1] and not re.search(r"\.(\d+|local|localhost|invalid)$", host[1])
        is_current = isinstance(claims.get("exp"), int) and 0 < claims["exp"] - time.time() <= 24 * 3600
        if not (is_reachable and is_current and claims.get("aud") == self.url.removesuffix(request.path)):
            return 403, "BadJwtToken"
        # At most one renewal an hour, and no test lasts that long.
        self._tokens.add(authorization)
        return (429, "TooManyRequests") if len(self._tokens) > 2 else None

    def _fault_of_message(self, request):
        headers, body = request.headers, request.body
        topic = headers.get("topic", "none")
        if not re.fullmatch(r"[1-9]\d*", headers.get("ttl", "")):
            return 400, "BadTtl"
        if headers.get("urgency", "normal") not in ("very-low", "low", "normal", "high"):
            return 400, "BadUrgency"
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,32}", topic) or len(topic) % 4 == 1:
            return 400, "BadWebPushTopic"
        if len(body) > MAX_BODY_BYTES:
            return 413, "PayloadTooLarge"
        # A salt of 16 bytes, the record size, and the sender's key for this message alone. Then a single record.
        record_size, sender_key, record = int.from_bytes(body[16:20]), body[21:86], body[86:]
        is_sealed = headers.get("content-encoding") == "aes128gcm" and body[20:22] == b"\x41\x04"
        is_fresh = self._sender_keys.setdefault(sender_key, body) == body
        return None if is_sealed and is_fresh and 16 < len(record) <= record_size else (400, "BadWebPushRequest")


class Browser:
    def __init__(self, service, phone):
        self.service, self.phone = service, phone
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {
            name: urlsafe_b64encode(raw).decode().rstrip("=") for name, raw in [("p256dh", point), ("auth", self.auth)]
        }
        self.subscription = {"endpoint": service.url, "expirationTime": None, "keys": keys}

    def messages(self, count):
        sealed = [request.body for request in self.service.wait_for(count)]
        return [json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.auth)) for body in sealed]


@contextmanager
def subscribed(wearer):
    with PushService() as service:
        browser = Browser(service, wearer.phone())
        service.server_key = browser.phone.get("/push/key")["public_key"]
        browser.id = browser.phone.post(f"/users/{wearer.id}/push-subscriptions", browser.subscription)["id"]
        try:
            yield browser
            assert not service.refused
        finally:
            browser.phone.call("DELETE", "/me")
