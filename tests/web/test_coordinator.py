"""The coordinator's view, in a desktop-sized Chromium."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.client import DAY, HOUR, T0, Wearer, eventually, steady, this_minute
from tests.web.browsing import DESKTOP, MARKUP, PHONE, answer, card, fits_the_phone, go, press, send, stored


def test_a_wearer_is_enrolled_equipped_paired_and_put_out(desk, open_page, tenant):
    expect(desk.get_by_text("Nobody is enrolled yet")).to_be_visible()
    press(desk, "Enrol")
    answer(desk, "Enrol", {"Names": MARKUP, "Time zone": "Europe/Madrid"})
    expect(desk.get_by_role("heading", level=1)).to_have_text(MARKUP)
    assert [(user["name"], user["timezone"]) for user in tenant.get("/users")["items"]] == [(MARKUP, "Europe/Madrid")]

    press(desk, "Register a device")
    answer(desk, "Register", {"Name": MARKUP})
    tenant.using(desk.get_by_label("Device key").input_value()).post("/readings", {"pm25": 9})
    answer(desk, "Done")
    expect(desk.locator(".hero")).to_contain_text("Fair")

    press(desk, "Pair a phone")
    expect(desk.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    phone = open_page(desk.get_by_label("send this link").input_value())
    expect(phone.locator(".hero")).to_contain_text("Fair")
    answer(desk, "Done")
    card(desk, "Paired phones").get_by_role("button", name="Revoke").click()
    answer(desk, "Revoke")
    expect(phone.get_by_text("access has ended")).to_be_visible()

    for screen, times in [("People", 1), ("Devices", 2)]:
        go(desk, screen)
        expect(desk.get_by_role("table").get_by_text(MARKUP)).to_have_count(times)
        expect(desk.locator("main img, main table b")).to_have_count(0)
    assert stored(desk).keys() == {"breathzone.coordinator"}, "A shared computer keeps nobody's readings."


def test_the_cohort_puts_those_who_need_attention_first(desk, tenant):
    now = this_minute()
    for name, minutes, pm25 in [("Ada", 21, 4), ("Bo", 2, 4), ("Cy", 21, 120)]:
        send(Wearer(tenant, {"name": name}), steady(now - 20 * 60, minutes, pm25))
    desk.reload()
    rows = desk.locator("tbody tr")
    expect(rows).to_contain_text(
        [re.compile(row) for row in ("CyHigh level", "BoSensor silentUnknown", "AdaToo little")]
    )
    desk.get_by_role("searchbox").fill("bo")
    expect(rows).to_have_count(1)
    desk.set_viewport_size(PHONE["viewport"])
    assert fits_the_phone(desk)

    desk.get_by_role("link", name="Bo").click()
    press(desk, "Edit")
    answer(desk, "Save", {"Name": "Bob"})
    expect(desk.get_by_role("heading", level=1)).to_have_text("Bob")
    assert fits_the_phone(desk)
    press(desk, "Erase this person")
    answer(desk, "Erase for good", {"Type “erase” to confirm": "erase"})
    expect(rows).to_contain_text(["Cy", "Ada"])
    assert len(tenant.get("/users")["items"]) == 2


def test_a_file_is_imported_and_the_device_handed_over(desk, tenant, wearer):
    successor = tenant.post("/users", {"name": "Successor"})["id"]
    go(desk, "Devices")
    press(desk, "Import: Badge")
    rows = b"time,pm25\n2026-03-10 09:00:00,11\n2026-03-10 09:01:00,12\n2026-03-10 09:02:00,-5\n"
    desk.get_by_label("File").set_input_files({"name": "log.csv", "mimeType": "text/csv", "buffer": rows})
    answer(desk, "Import")
    answer(desk, "Import", {"Time zone of the file’s times": "Europe/Paris"})
    expect(desk.get_by_role("dialog")).to_contain_text(re.compile(r"Accepted2Rejected1.*Line 4"))
    answer(desk, "Done")

    def imported():
        assert wearer.minutes(T0, T0 + DAY) == {T0 + 8 * HOUR: 11, T0 + 8 * HOUR + 60: 12}

    eventually(imported)
    press(desk, "Hand over: Badge")
    answer(desk, "Hand over", {"To": "Successor", "From": "2026-03-10T08:01"})
    expect(desk.get_by_role("link", name="Successor")).to_be_visible()
    assert tenant.get(f"/users/{successor}/assignments")["items"][0]["start"] == "2026-03-10T08:01:00Z"

    press(desk, "Details: Badge")
    press(desk, "Issue a key")
    assert tenant.using(desk.get_by_label("Device key").input_value()).get("/me")["device_id"] == wearer.device_id
    answer(desk, "Done")
    answer(desk, "Done")
    press(desk, "Hand over: Badge")
    answer(desk, "Hand over", {"To": "Nobody"})
    expect(desk.get_by_role("table")).to_contain_text("Nobody")


def test_a_tenant_key_is_traded_for_the_browsers_own_which_exports_and_retrains(open_page, stack, tenant, wearer):
    send(wearer, steady(T0, 3, 12.5))
    page = open_page(stack.url, DESKTOP)
    page.get_by_label("Pairing link or key").fill(wearer.device.key)
    press(page, "Continue")
    expect(page.get_by_role("alert")).to_contain_text("neither a pairing link nor a tenant key")
    page.get_by_label("Pairing link or key").fill(tenant.key)
    press(page, "Continue")
    go(page, "Data")
    assert tenant.key not in json.dumps(stored(page))

    with page.expect_download() as download:
        press(page, "Download")
    assert Path(download.value.path()).read_text().count(wearer.id) == 3
    press(page, "Retrain everyone")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(card(page, "Personal models")).to_contain_text("1 had too little data", timeout=200_000)

    press(page, "Sign out")
    answer(page, "Sign out")
    expect(page.get_by_text("You have signed out")).to_be_visible()
    assert len(tenant.get("/keys", kind="tenant")["items"]) == 1
