"""Notifications. A real subscription needs the browser maker's push service, so only that is stood in for."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.client import Wearer
from tests.support.push import Browser, PushService
from tests.web.browsing import card, go, key_in, press, wait_until

# Each call of `subscribe` with no subscription takes the next address. They outlive a reload, as a browser's do.
STAND_IN = """(addresses) => {
    const kept = self.sessionStorage ?? {};
    const unsubscribe = () => delete kept.subscribed;
    const current = () => (kept.subscribed ? { ...addresses[kept.taken - 1], unsubscribe } : null);
    PushManager.prototype.getSubscription = async () => current();
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        if (!kept.subscribed) kept.taken = Number(kept.taken ?? 0) + 1;
        kept.subscribed = applicationServerKey;
        return current();
    };
}"""


@pytest.fixture
def addresses():
    with PushService() as first, PushService() as second:
        yield [Browser(first, None), Browser(second, None)]


@pytest.fixture
def notified(pair_phone, wearer, addresses):
    """A phone on which the wearer has accepted the home screen's offer of notifications."""
    page = pair_phone(wearer, installed=True)
    page.context.grant_permissions(["notifications"])
    page.add_init_script(f"({STAND_IN})({json.dumps([each.subscription for each in addresses])})")
    page.reload()
    press(page.locator(".invitation"), "Turn on")
    expect(page.locator(".invitation")).to_be_hidden()
    return page


def endpoints_of(wearer):
    return [each["endpoint"] for each in wearer.get("push-subscriptions")["items"]]


def test_a_test_reports_what_really_happened_and_a_dead_address_is_replaced(notified, wearer, addresses):
    first, second = addresses
    assert notified.evaluate("sessionStorage.subscribed") == wearer.tenant.get("/push/key")["public_key"]
    go(notified, "Settings")
    panel = card(notified, "Notifications")
    press(panel, "Send a test")
    expect(panel).to_contain_text(re.compile("On. They reach this phone.*The test was sent"))
    assert first.messages(1)[0]["tag"] == "test"

    first.service.statuses = [403]
    press(panel, "Send a test")
    expect(panel).to_contain_text(re.compile("The last one did not arrive.*The test did not go through"))

    first.service.statuses = [410]
    press(panel, "Send a test")
    expect(panel).to_contain_text(re.compile("On. They reach this phone.*The test was sent"))
    assert endpoints_of(wearer) == [second.service.url]

    press(panel, "Turn off")
    expect(panel).to_contain_text("Off on this phone")
    assert endpoints_of(wearer) == []


def test_pairing_again_keeps_notifications_unless_it_is_for_someone_else(notified, tenant, wearer, addresses):
    def pair(person):
        notified.goto(tenant.post("/pairings", {"user_id": person.id})["url"])
        press(notified, "Pair this browser")
        expect(notified.locator(".hero")).to_be_visible()

    old = tenant.using(key_in(notified))
    pair(wearer)
    wait_until(notified, lambda: old.call("GET", "/me").status_code == 401)
    wait_until(notified, lambda: endpoints_of(wearer) == [addresses[0].service.url])

    other = Wearer(tenant)
    pair(other)
    expect(notified.locator(".invitation")).to_be_visible()
    wait_until(notified, lambda: endpoints_of(wearer) == endpoints_of(other) == [])
    assert not notified.evaluate("caches.has('push')")


def test_the_worker_shows_a_message_and_renews_an_address_that_the_browser_changed(notified, wearer, addresses):
    (worker,) = notified.context.service_workers
    worker.evaluate(STAND_IN, [addresses[1].subscription])
    # Only the browser's own events can be extended, so this one brings a `waitUntil` of its own.
    fire = """([type, message]) => new Promise((waitUntil) =>
        dispatchEvent(Object.assign(new Event(type), { waitUntil, data: { json: () => message } })))"""
    worker.evaluate(fire, ["pushsubscriptionchange", None])
    assert addresses[1].service.url in endpoints_of(wearer)

    worker.evaluate(fire, ["push", {"title": "High", "body": "80 µg/m³", "tag": "one"}])
    shown = "registration.getNotifications().then((all) => all.map(({ title, body }) => [title, body]))"
    wait_until(notified, lambda: worker.evaluate(shown) == [["High", "80 µg/m³"]])
