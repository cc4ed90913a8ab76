"""A wearer's settings, and the files that they take away."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.client import HOUR, T0, Wearer, steady, this_minute
from tests.web.browsing import (
    answer,
    card,
    go,
    hold,
    press,
    send,
    wait_until,
)
from tests.web.wearer.air import varying


def add_limit(page, pm25):
    press(page, "Add a limit")
    answer(page, "Add", {"Mean, in µg/m³": str(pm25), "Over, in hours": "1"})
    expect(card(page, "Limits")).to_contain_text(f"{pm25} µg/m³ over 1 h")


def test_saving_sends_only_what_changed(pair_phone, tenant, wearer):
    page = pair_phone(wearer, "#/settings")
    expect(page.get_by_text("Your coordinator’s level is 35")).to_be_visible()
    tenant.patch(f"/users/{wearer.id}", {"timezone": "Europe/Berlin", "alert_pm25": 50})
    page.get_by_label("Your own alert level").fill("20")
    press(page, "Save")
    expect(page.locator("#toast")).to_have_text("Saved.")
    user = tenant.get(f"/users/{wearer.id}")
    assert (user["own_alert_pm25"], user["alert_pm25"], user["timezone"]) == (20, 50, "Europe/Berlin")

    go(page, "Now")
    wearer.device.post("/readings", varying(this_minute() - 10 * 60, 11, 30))
    expect(page.locator(".notice.urgent")).to_contain_text("your own alert level of 20 (the coordinator’s is 50)")
    go(page, "Settings")
    page.get_by_label("Your own alert level").fill("")
    press(page, "Save")
    wait_until(page, lambda: tenant.get(f"/users/{wearer.id}")["own_alert_pm25"] is None)


def test_limits_from_two_phones_and_two_quick_removals_undo_nothing(pair_phone, tenant, wearer):
    phone, other = pair_phone(wearer, "#/settings"), pair_phone(wearer, "#/settings")
    expect(card(other, "Limits").get_by_role("listitem")).to_have_count(2)
    add_limit(phone, 11)
    add_limit(other, 12)
    add_limit(phone, 13)
    held = hold(phone, re.compile("/own-limits"))
    press(phone, "Remove 11 µg/m³ over 1 h")
    press(phone, "Remove 13 µg/m³ over 1 h")
    wait_until(phone, lambda: len(held) == 2)
    for removal in held:
        removal.continue_()
    expect(card(phone, "Limits").get_by_role("listitem")).to_have_count(3)
    assert [limit["pm25"] for limit in tenant.get(f"/users/{wearer.id}")["own_limits"]] == [12]


def test_no_validation_message_is_shown_as_it_is(pair_phone, tenant, wearer):
    page = pair_phone(wearer, "#/settings")
    page.get_by_label("Your own alert level").fill("0.5")
    page.evaluate("document.querySelectorAll('form').forEach((form) => (form.noValidate = true))")
    press(page, "Save")
    expect(card(page, "Preferences").get_by_role("alert")).to_have_text(
        "“Your own alert level, in µg/m³” must be 1 or more."
    )

    user = f"/users/{wearer.id}"
    refusals = {
        "“Own limits” can hold no more than 10.": ("PATCH", user, {"own_limits": [{"hours": 1, "pm25": 9}] * 11}),
        "“Time zone” must be an IANA time zone, such as Europe/London.": ("PATCH", user, {"timezone": "Mars"}),
        "“Activity” cannot be accepted as it is.": ("PATCH", user, {"activity": "flying"}),
        "Row 2: “Name” must be filled in.": ("POST", "/users/bulk", {"items": [{"name": "A"}, {}]}),
    }
    problems = [tenant.call(*request).json() for request in refusals.values()]
    script = "(problems) => import('./kit/problems.js').then(({ inWords }) => problems.map((each) => inWords(each)))"
    assert page.evaluate(script, problems) == list(refusals)


def test_a_ban_on_erasing_is_told_first_and_a_confirmed_erasure_offers_no_cancel(pair_phone, tenant, wearer):
    tenant.patch("/tenant", {"users_may_erase": False})
    page = pair_phone(wearer, "#/settings")
    expect(card(page, "Leave")).to_contain_text("Only your coordinator can erase")
    expect(page.get_by_role("button", name="Erase me")).to_have_count(0)

    tenant.patch("/tenant", {"users_may_erase": True})
    page.reload()
    press(page, "Erase me")
    held = hold(page, f"**/users/{wearer.id}")
    answer(page, "Erase for good", {"Type “erase” to confirm": "erase"})
    expect(page.get_by_role("button", name="Cancel")).to_be_disabled()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_visible()
    wait_until(page, lambda: held)
    held[-1].continue_()
    expect(page.get_by_text("Your data is being erased")).to_be_visible()


def test_a_download_has_the_screens_dates_times_and_units_or_says_that_it_is_empty(pair_phone, tenant):
    wearer = Wearer(tenant, {"timezone": "America/New_York"})
    midnight = T0 + 4 * HOUR
    send(wearer, steady(midnight - 120, 5, 12.5))
    page = pair_phone(wearer, "#/settings")
    page.get_by_label("From").fill("2026-03-11")
    press(page, "Download")
    expect(card(page, "Export").get_by_role("alert")).to_have_text("There is nothing to download for those dates.")

    page.get_by_label("From").fill("2026-03-10")
    page.get_by_label("To", exact=True).fill("2026-03-10")
    with page.expect_download() as download:
        press(page, "Download")
    rows = list(csv.DictReader(Path(download.value.path()).read_text().splitlines()))
    assert [row["local_time"][11:16] for row in rows] == ["00:00", "00:01", "00:02"]
    assert {(row["pm25"], row["unit"]) for row in rows} == {("12.5", "ug/m3")}
    assert "2026-03-10" in download.value.suggested_filename
