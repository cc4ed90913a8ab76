"""The list of devices, imports, calibration and deletion."""

import math

from playwright.sync_api import expect

from tests.support.client import DAY, HOUR, T0, Wearer, eventually, iso, steady, this_minute, unix
from tests.web.browsing import answer, card, go, press, send
from tests.web.coordinator.staff import (
    act,
    choose_file,
    confirm,
    containing,
    dialog,
    open_tab,
    pick,
    preview,
    rows,
    sign_in,
    visit,
)

LOG = "time,pm25\n" + "".join(f"2026-03-10 09:0{minute}:00,{11 + minute}\n" for minute in range(3))


def has_minutes(wearer, expected):
    def check():
        assert wearer.minutes(T0, T0 + DAY) == expected

    eventually(check)


def test_states_are_fresh_and_go_by_the_time_of_measurement(desk, tenant):
    now = this_minute()
    live, old, stuck, revoked = (Wearer(tenant, name=name) for name in ("Live", "Old", "Frozen", "Revoked"))
    send(old, steady(1_690_000_000 // 60 * 60, 3, 9))
    send(stuck, steady(now - 5 * HOUR, 301, 87))
    send(revoked, steady(now, 1, 9, battery=12))
    tenant.delete(f"/keys/{revoked.device.get('/me')['id']}")
    go(desk, "Devices")
    states = [("Live", "Never seen"), ("Old", "Silent", "days ago"), ("Frozen", "Stuck"), ("No key", "Battery low")]
    expect(rows(desk)).to_contain_text([containing(*parts) for parts in states])
    expect(desk.locator(".badge.good")).to_have_count(0)

    desk.clock.set_fixed_time(now + 20 * 60)
    send(live, steady(now, 1, 9))
    desk.get_by_role("searchbox").fill("live")
    expect(rows(desk)).to_have_count(1)
    expect(rows(desk).locator(".badge.good")).to_have_text("Reporting")


def test_a_file_is_previewed_in_its_wearers_zone_and_its_import_can_be_undone(open_page, tenant):
    wearer = Wearer(tenant, {"name": "Ada", "timezone": "Europe/Berlin"})
    page = sign_in(open_page, tenant, f"devices/{wearer.device_id}?tab=imports", zone="America/New_York")
    press(page, "Import")
    choose_file(dialog(page), "time,left,right\n2026-03-10 09:00:00,11,5\n2026-03-10 09:01:00,12,6\n")
    dialog(page).get_by_label("PM2.5 column").select_option("right")
    expect(dialog(page).get_by_label("Time zone of the file’s times")).to_have_value("Europe/Berlin")
    expect(preview(page)).to_contain_text(containing("09:00 to 09:01 (Berlin time)", "Ada gets 2 readings"))
    dialog(page).get_by_label("Time zone of the file’s times").select_option("America/New_York")
    expect(preview(page)).to_contain_text(containing("14:00 to 14:01 (Berlin time)", "its wearer lives in Berlin time"))
    dialog(page).get_by_label("Time zone of the file’s times").select_option("Europe/Berlin")
    expect(preview(page)).to_contain_text("09:00 to 09:01")
    assert not tenant.get(f"/devices/{wearer.device_id}/imports")["items"]
    confirm(page, "Import 2 readings")
    has_minutes(wearer, {T0 + 8 * HOUR: 5, T0 + 8 * HOUR + 60: 6})

    act(page, "Undo", "log.csv")
    expect(dialog(page)).to_contain_text("Ada loses 2 readings")
    confirm(page, "Undo the import")
    expect(page.get_by_text("No imports")).to_be_visible()
    has_minutes(wearer, {})


def test_an_import_into_nobodys_time_says_so_and_offers_to_assign(desk, tenant):
    wearer = Wearer(tenant, {"name": "Ada"}, since=iso(T0 + 2 * DAY))
    go(desk, "Devices")
    act(desk, "Import", "Badge")
    choose_file(dialog(desk), LOG)
    expect(preview(desk)).to_contain_text("Nobody had the device for 3 readings")
    press(desk, "Assign")
    expect(desk.get_by_role("dialog")).to_have_count(2)
    pick(dialog(desk), "To", "Ada")
    answer(desk, "Preview")
    confirm(desk, "Hand over")
    expect(preview(desk)).to_contain_text("Ada gets 3 readings")
    confirm(desk, "Import 3 readings")
    has_minutes(wearer, {T0 + 9 * HOUR + 60 * minute: 11 + minute for minute in range(3)})


def test_a_pool_is_co_located_and_each_device_keeps_the_evidence(desk, tenant):
    pool = [Wearer(tenant, name=name) for name in ("S1", "S2")]
    air = {T0 + hour * HOUR: 20 + 12 * math.sin(hour / 3) for hour in range(48)}
    send(pool[0], steady(T0, 1, 40))
    sensors = "time,S1,S2,S9\n" + "".join(f"{iso(t)},{2 * v:.2f},{1.5 * v:.2f},{v:.2f}\n" for t, v in air.items())
    reference = "time,pm25\n" + "".join(f"{iso(t)},{v:.2f}\n" for t, v in air.items())
    go(desk, "Devices")
    press(desk, "Co-locate")
    choose_file(desk, sensors, "Sensors’ file")
    choose_file(desk, reference, "Reference’s file")
    press(desk, "Fit")
    expect(card(desk, "Fits")).to_contain_text(containing("“S9”", "S1", "Meets", "0.5 × raw", "S2", "0.667 × raw"))
    expect(card(desk, "Agreement")).to_contain_text(containing("Calibrated", "Met"))
    has_minutes(pool[0], {T0: 40})

    press(desk, "Apply 2 fits")
    answer(desk, "Preview")
    confirm(desk, "Apply")
    desk.get_by_role("link", name="S1").click()
    expect(card(desk, "Calibrations")).to_contain_text(containing("0.5 × raw", "In force", "48 pairs", "R²", "Met"))

    def halved():
        assert round(pool[0].minutes(T0, T0 + 60)[T0]) == 20

    eventually(halved)
    act(desk, "Use again", "version 1")
    answer(desk, "Preview")
    confirm(desk, "Calibrate")
    has_minutes(pool[0], {T0: 40})


def test_a_flag_is_excluded_and_deletions_say_who_loses_what(desk, tenant):
    wearer = Wearer(tenant, {"name": "Ada"})
    send(wearer, steady(T0, 300, 87))
    visit(desk, f"devices/{wearer.device_id}?tab=readings")
    expect(desk.get_by_role("slider")).to_be_visible()
    act(desk, "Exclude", "Stuck")
    confirm(desk, "Exclude")
    assert len(wearer.minutes(T0, T0 + DAY)) < 300
    act(desk, "Put back", "Stuck")
    has_minutes(wearer, dict.fromkeys(range(T0, T0 + 5 * HOUR, 60), 87))

    press(desk, "Delete readings")
    answer(desk, "Preview", {"From": "2026-03-10T04:00", "Type “delete” to confirm": "delete"})
    expect(preview(desk)).to_contain_text("Ada loses 60 readings")
    confirm(desk, "Delete for good")
    has_minutes(wearer, dict.fromkeys(range(T0, T0 + 4 * HOUR, 60), 87))

    press(desk, "Edit")
    answer(desk, "Save", {"Name": "Badge 2"})
    expect(desk.get_by_role("heading", level=1)).to_have_text("Badge 2")
    open_tab(desk, "Details")
    press(desk, "Issue a key")
    assert tenant.using(desk.get_by_label("Device key").input_value()).get("/me")["device_id"] == wearer.device_id
    confirm(desk, "Done")
    press(desk, "Delete this device")
    expect(dialog(desk)).to_contain_text("Ada loses 240 readings")
    answer(desk, "Delete for good", {"Type “delete” to confirm": "delete"})
    expect(desk.get_by_text("No devices yet")).to_be_visible()


def test_a_device_says_until_when_a_late_handover_can_be_recorded(desk, wearer):
    wearer.tenant.finish(wearer.phone().delete(f"/users/{wearer.id}"))
    wearer.device.post("/readings", steady(this_minute(), 1, 9))
    visit(desk, f"devices/{wearer.device_id}")
    expect(desk.locator(".summary")).to_contain_text("record that handover before")


def test_readings_from_a_reset_clock_are_given_their_time(desk, tenant, wearer):
    now = this_minute()
    send(wearer, steady(now - 10 * 60, 3, 9))
    for level_after_a_reset in (90, 21):
        wearer.device.post("/readings", steady(unix("2020-01-01T00:00:00Z"), 3, level_after_a_reset))

    def both_set_aside():
        assert [fault["readings"] for fault in tenant.get(f"/devices/{wearer.device_id}/health")["faults"]] == [6]

    eventually(both_set_aside)
    visit(desk, f"devices/{wearer.device_id}?tab=readings")
    expect(desk.locator(".summary .badge")).to_have_text(["Reporting", "Clock reset"])
    press(desk, "Give them a time")
    dialog(desk).get_by_label("The last of them").fill("2026-03-10T09:02")
    answer(desk, "Preview")
    confirm(desk, "Put them there")

    def restored():
        assert wearer.minutes(T0, T0 + DAY).get(T0 + 9 * HOUR + 60) == 21

    eventually(restored)
