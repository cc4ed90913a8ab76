"""What push services are told of this service, and that the stand-in for them is as strict as they are."""

import time
from uuid import uuid4

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from pydantic import ValidationError

from breathzone.alerts.delivery import push
from breathzone.kit.settings import Settings
from tests.support.push import PushService, claims_of
from tests.support.receiver import Received

KEY = ec.generate_private_key(ec.SECP256R1())
PEM = KEY.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
POINT = KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
CONTACT = "mailto:air@example.org"
UNREACHABLE = ["http://example.org", "https://localhost", "https://10.0.0.5:8000", "mailto: a@example.org", "a@b.org"]


def settings_with(**given):
    return Settings(database_url="", redis_url="", **given)


@pytest.mark.parametrize("contact", [*UNREACHABLE, "mailto:me@pi.local", "https://air.lan/", "mailto:<a@example.org>"])
def test_a_contact_that_apple_would_refuse_stops_the_start(contact):
    with pytest.raises(ValidationError, match="mailto:"):
        settings_with(push_contact=contact)


@pytest.mark.parametrize(
    ("given", "contact"),
    [
        ({"push_contact": CONTACT, "public_url": "https://air.example.org"}, CONTACT),
        ({"public_url": "https://air.test.example.org:8443/a"}, "https://air.test.example.org:8443/a"),
        ({"public_url": "http://192.168.1.20:8000"}, push.PLACEHOLDER_CONTACT),
    ],
)
def test_the_public_url_is_the_contact_only_if_it_can_be_one(monkeypatch, given, contact):
    monkeypatch.setattr(push, "settings", lambda: settings_with(**given))
    assert push.contact() == contact


def test_every_process_reuses_one_token_for_hours_and_it_never_runs_out(monkeypatch):
    tokens = []
    for now_s in range(0, 24 * 3600, 1800):
        monkeypatch.setattr(time, "time", lambda now_s=now_s: now_s)
        tokens.append(push.Pusher(PEM, CONTACT).headers("https://push.example.org/1", 60, None)["Authorization"])
        assert 3600 < claims_of(tokens[-1])[0]["exp"] - now_s < 24 * 3600
    assert len(set(tokens)) == 4


@pytest.mark.parametrize(
    ("contact", "headers", "size", "reason"),
    [
        (CONTACT, {}, 3993, None),
        (CONTACT, {}, 3994, "PayloadTooLarge"),
        (CONTACT, {"ttl": "0"}, 10, "BadTtl"),
        (CONTACT, {"topic": "alert:1"}, 10, "BadWebPushTopic"),
        (CONTACT, {"urgency": "urgent"}, 10, "BadUrgency"),
        (CONTACT, {"content-encoding": "aesgcm"}, 10, "BadWebPushRequest"),
        (CONTACT, {"authorization": "Bearer x"}, 10, "BadJwtToken"),
        *[(contact, {}, 10, "BadJwtToken") for contact in UNREACHABLE],
    ],
)
def test_the_stand_in_push_service_enforces_the_rules(contact, headers, size, reason):
    with PushService() as service:
        ours = {
            name.lower(): text for name, text in push.Pusher(PEM, contact).headers(service.url, 60, uuid4()).items()
        }
        service.answer(Received("/hook", ours | headers, push.encrypt(b"x" * size, POINT, bytes(16))))
    assert service.refused == ([reason] if reason else [])
