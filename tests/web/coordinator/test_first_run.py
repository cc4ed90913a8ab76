"""From an empty folder to a manager's view."""

import re

from playwright.sync_api import expect

from tests.support.stack import running_stack
from tests.web.browsing import DESKTOP, go, press, stored
from tests.web.coordinator.accessibility import serious_faults


def test_serve_prints_a_link_that_makes_the_first_tenant_once(open_page):
    with running_stack() as empty:
        stranger = empty.admin.using(None)
        link = re.search(r"start here (\S+)", empty.output)[1]
        spare = empty.admin.post("/admin/setup-links")["url"].partition("#setup=")[2]
        assert stranger.call("POST", "/setup", {"name": "Guess", "code": "x" * 22}).status_code == 404

        page = open_page(link, DESKTOP)
        page.get_by_label("Name of your study or workplace").fill("Foundry")
        assert "#" not in page.url
        assert not serious_faults(page)
        press(page, "Create")
        first_key = page.get_by_label("First key").input_value()
        page.evaluate("location.assign('#/devices')")
        expect(page.get_by_role("heading", name="Devices")).to_be_visible()
        press(page, "Continue")
        go(page, "People")
        expect(page.get_by_text("Nobody is enrolled yet")).to_be_visible()
        assert stranger.using(first_key).get("/tenant")["name"] == "Foundry"
        assert first_key not in str(stored(page))

        assert stranger.call("POST", "/setup", {"name": "Second", "code": spare}).status_code == 404
        assert empty.admin.call("POST", "/admin/setup-links").json()["code"] == "set_up"
        page.goto(link)
        page.get_by_label("Name of your study or workplace").fill("Again")
        press(page, "Create")
        expect(page.get_by_role("alert")).to_contain_text("set up already")
        assert len(empty.admin.get("/admin/tenants")["items"]) == 1
