"""A browser's side of Web Push, behind a stand-in push service."""

import json
import os
from base64 import urlsafe_b64encode
from contextlib import contextmanager

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.receiver import Receiver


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
    with Receiver() as service:
        browser = Browser(service, wearer.phone())
        browser.id = browser.phone.post(f"/users/{wearer.id}/push-subscriptions", browser.subscription)["id"]
        try:
            yield browser
        finally:
            browser.phone.call("DELETE", "/me")
