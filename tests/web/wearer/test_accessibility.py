"""axe-core on each of the wearer's screens."""

from playwright.sync_api import expect

from tests.support.client import HOUR, iso, this_minute
from tests.web.browsing import send
from tests.web.coordinator.accessibility import serious_faults
from tests.web.wearer.air import cooking, midnight_before, varying


def test_no_screen_has_a_serious_fault_in_light_or_dark(pair_phone, tenant, wearer):
    yesterday, now = midnight_before(1), this_minute()
    send(wearer, cooking(yesterday, 1200, {7 * 60: 80, 15 * 60: 300}) + varying(now - HOUR, 61, 95))
    entry = {"start": iso(yesterday + 15 * HOUR), "end": iso(yesterday + 17 * HOUR), "label": "Cooking"}
    tenant.post(f"/users/{wearer.id}/activities", entry)
    tenant.post("/periods", {"user_id": wearer.id, "start": iso(now - HOUR), "end": iso(now + 7 * HOUR)})
    page = pair_phone(wearer)
    screens = {"now": ".question", "history?view=week": ".shares", "diary": ".question", "settings": "form"}
    for screen, last_to_load in (screens | {"report": ".report"}).items():
        page.goto(f"{page.url.split('#')[0]}#/{screen}")
        expect(page.locator(last_to_load).first).to_be_visible()
        expect(page.locator(".skeleton")).to_have_count(0)
        for scheme in "light", "dark":
            page.emulate_media(color_scheme=scheme)
            assert serious_faults(page) == [], (screen, scheme)
