"""The wearer's app, in a phone-sized Chromium."""

import json
import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.client import DAY, HOUR, Wearer, eventually, steady, this_minute
from tests.web.browsing import MARKUP, answer, card, fits_the_phone, go, press, send, stored


def test_a_phone_pairs_once_and_sees_a_reading_arrive(open_page, stack, tenant, wearer):
    link = tenant.post("/pairings", {"user_id": wearer.id})["url"]
    page = open_page(link)
    expect(page.locator(".hero")).to_contain_text("No readings yet")
    assert page.url == f"{stack.url}/app/#/now"
    page.evaluate("window.sameLoad = true")

    wearer.device.post("/readings", {"pm25": 62})
    expect(page.locator(".hero")).to_contain_text(re.compile(r"Poor.*62"))
    expect(page.locator("#announcer")).to_have_text("Poor")
    expect(card(page, "8 h mean")).to_contain_text("Too little data")
    expect(page.get_by_text("The forecast starts after ten minutes")).to_be_visible()
    assert page.evaluate("window.sameLoad")

    mean, chart = card(page, "8 h mean").element_handle(), page.get_by_role("slider")
    chart.focus()
    wearer.device.post("/readings", {"pm25": 70})
    expect(page.locator(".hero")).to_contain_text(re.compile(r"66|70"))
    assert mean.evaluate("card => card.isConnected"), "A screen reader must keep its place through an update."
    expect(chart).to_be_focused()

    expect(open_page(link).get_by_role("alert")).to_contain_text("has been used")


def test_the_home_screen_shows_gaps_the_forecast_and_the_limits(pair_phone, wearer):
    now = this_minute()
    send(wearer, steady(now - 8 * HOUR, 430, 60) + steady(now - 20 * 60, 21, 30))
    page = pair_phone(wearer)
    expect(page.locator(".hero")).to_contain_text(re.compile(r"Moderate.*30"))
    expect(card(page, "8 h mean")).to_contain_text(re.compile(r"58\.\d limit 40.*Exceeded.*93% measured"))
    expect(card(page, "24 h mean")).to_contain_text(re.compile(r"Too little data.*31% measured.*At most \d h"))
    expect(page.locator("path.line:not(.expected)")).to_have_count(2)
    expect(page.locator(".horizons li")).to_have_count(4)
    assert fits_the_phone(page)

    chart = page.get_by_role("slider")
    chart.press("End")
    expect(chart).to_have_attribute("aria-valuetext", re.compile(r"forecast [\d.]+, likely [\d.]+ to [\d.]+"))
    chart.press("Home")
    spoken = []
    for _ in range(12):
        chart.press("ArrowRight")
        spoken.append(chart.get_attribute("aria-valuetext"))
    assert sum(text.endswith("no readings") for text in spoken) == 1


def test_a_stale_reading_does_not_look_like_good_air(pair_phone, wearer):
    send(wearer, steady(this_minute() - 8 * HOUR, 450, 2))
    page = pair_phone(wearer)
    expect(page.locator(".hero.unknown")).to_contain_text(re.compile(r"No recent readings.*2 µg/m³, 3\d min ago"))
    expect(card(page, "8 h mean")).to_contain_text("Within so far")
    expect(page.locator(".good, .horizons")).to_have_count(0)
    expect(page.locator("main")).not_to_contain_text(re.compile("good", re.IGNORECASE))


def test_offline_it_opens_with_the_last_answer_which_ages(pair_phone, wearer):
    send(wearer, steady(this_minute() - 8 * HOUR, 481, 3))
    page = pair_phone(wearer, installed=True)
    page.evaluate("navigator.serviceWorker.ready")
    assert not page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"]

    page.context.set_offline(True)
    page.clock.install()
    assert page.reload().from_service_worker
    expect(page.get_by_text("Offline.")).to_be_visible()
    expect(page.locator(".hero")).to_contain_text("Good")

    page.clock.fast_forward("20:00")
    expect(page.get_by_text("This is the last answer")).to_contain_text(re.compile(r"2\d min ago"))
    expect(page.locator(".hero")).to_contain_text("No recent readings")
    expect(card(page, "8 h mean")).to_contain_text("Out of date")
    expect(page.locator(".good, .horizons")).to_have_count(0)

    page.context.set_offline(False)
    expect(page.locator(".hero")).to_contain_text("Good")
    expect(page.get_by_text("Offline.")).to_be_hidden()


def test_history_follows_the_wearers_days(pair_phone, tenant):
    wearer = Wearer(tenant, {"timezone": "Asia/Kathmandu"})
    offset_s = 5 * HOUR + 45 * 60
    midnight = (this_minute() + offset_s) // DAY * DAY - offset_s
    send(wearer, steady(midnight - 2 * DAY, 1440, 40) + steady(midnight - DAY, 360, 10))
    page = pair_phone(wearer)
    go(page, "History")
    expect(page.get_by_text("Nothing was measured in this time")).to_be_visible()
    press(page, "Show earlier")
    expect(page.locator(".figures")).to_contain_text(re.compile(r"Mean10 .*Measured25%"))

    press(page, "Week")
    expect(page.locator("rect.bar")).to_have_count(2)
    expect(page.locator("rect.bar.partial")).to_have_count(1)
    assert fits_the_phone(page)
    page.get_by_role("slider").press("ArrowLeft")
    page.get_by_role("slider").press("Enter")
    expect(page.locator(".figures")).to_contain_text(re.compile(r"Mean40 .*Measured100%"))
    press(page, "Month")
    expect(page.get_by_role("slider", name="Month chart")).to_be_visible()
    expect(card(page, "track record").get_by_role("row")).to_have_count(5)


def test_days_begin_right_where_the_clocks_change(open_page, stack):
    cases = {
        ("2026-03-29", "Europe/London"): "2026-03-29T00:00",
        ("2026-03-30", "Europe/London"): "2026-03-29T23:00",
        ("2026-03-08", "America/Havana"): "2026-03-08T05:00",  # It has no midnight.
        ("2026-06-01", "Pacific/Kiritimati"): "2026-05-31T10:00",
        ("2026-06-01", "Pacific/Pago_Pago"): "2026-06-01T11:00",
    }
    script = """async (cases) => {
        const { iso, startOfDay } = await import("./kit/times.js");
        return cases.map((each) => iso(startOfDay(...each)).slice(0, 16));
    }"""
    assert open_page(f"{stack.url}/app/").evaluate(script, list(map(list, cases))) == list(cases.values())


def test_settings_reach_the_service_and_data_can_be_taken_away(pair_phone, tenant):
    wearer = Wearer(tenant, {"name": MARKUP})
    send(wearer, steady(this_minute() - HOUR, 3, 12.5))
    page = pair_phone(wearer)
    go(page, "Settings")
    expect(page.get_by_text(f"For {MARKUP}")).to_be_visible()
    page.get_by_label("Alert level").fill("20")
    page.get_by_label("Time zone").select_option("America/New_York")
    press(page, "Save")
    expect(page.get_by_role("status")).to_have_text("Saved.")
    press(page, "Add a limit")
    answer(page, "Add", {"Mean, in µg/m³": "12", "Over, in hours": "1"})
    expect(card(page, "Limits").get_by_role("listitem")).to_have_count(3)
    assert fits_the_phone(page)
    user = tenant.get(f"/users/{wearer.id}")
    assert (user["own_alert_pm25"], user["timezone"]) == (20, "America/New_York")
    assert [(limit["pm25"], limit["hours"]) for limit in user["own_limits"]] == [(12, 1)]

    card(page, "Limits").get_by_role("button", name="Remove").click()
    expect(card(page, "Limits").get_by_role("listitem")).to_have_count(2)
    with page.expect_download() as download:
        press(page, "Download")
    assert Path(download.value.path()).read_text().count(",12.5,") == 3


def test_an_alert_shows_at_home_in_the_history_and_as_a_notification(pair_phone, stack, wearer):
    page = pair_phone(wearer, installed=True)
    wearer.device.post("/readings", steady(this_minute() - 10 * 60, 11, 80))
    expect(page.locator(".notice")).to_contain_text("Passed alert level 35 at")
    go(page, "History")
    expect(card(page, "Alerts")).to_contain_text(re.compile(r"Passed alert level 35.*peak.80.*Open"))

    page.context.grant_permissions(["notifications"])
    page.evaluate("navigator.serviceWorker.ready")
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")

    def shown():
        titles = page.evaluate("""async () => {
            const notifications = await (await navigator.serviceWorker.ready).getNotifications();
            return notifications.map(({ title, body }) => [title, body]);
        }""")
        assert registrations
        message = json.dumps({"title": "High", "body": "80 µg/m³", "tag": "one", "alert": {}})
        target = {"origin": stack.url, "registrationId": registrations[0]["registrationId"]}
        if not titles:
            tools.send("ServiceWorker.deliverPushMessage", target | {"data": message})
            time.sleep(0.3)
        assert titles == [["High", "80 µg/m³"]]

    eventually(shown)


def test_the_notification_switch_tells_the_service(pair_phone, stack, wearer):
    page = pair_phone(wearer, installed=True)
    page.context.grant_permissions(["notifications"])
    # A real subscription needs the browser maker's push service, so only that step is stood in for.
    stand_in = """async (endpoint) => {
        const pair = await crypto.subtle.generateKey({ name: "ECDH", namedCurve: "P-256" }, true, ["deriveBits"]);
        const point = new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey));
        const p256dh = btoa(String.fromCharCode(...point));
        let current = null;
        PushManager.prototype.getSubscription = async () => current;
        PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
            window.serverKey = applicationServerKey;
            current = { endpoint, keys: { p256dh, auth: "A".repeat(22) }, unsubscribe: () => (current = null) };
        };
    }"""
    page.evaluate(stand_in, f"{stack.url}/stand-in")
    go(page, "Settings")
    press(page, "Turn on")
    expect(page.get_by_text("They reach this phone")).to_be_visible()
    assert page.evaluate("serverKey") == wearer.tenant.get("/push/key")["public_key"]
    assert [each["endpoint"] for each in wearer.get("push-subscriptions")["items"]] == [f"{stack.url}/stand-in"]
    press(page, "Turn off")
    expect(page.get_by_text("Off on this phone")).to_be_visible()
    assert not wearer.get("push-subscriptions")["items"]


@pytest.mark.parametrize("way", ["sign out", "erase", "revoked"])
def test_leaving_wipes_the_phone(pair_phone, tenant, wearer, way):
    page = pair_phone(wearer, installed=way == "sign out")
    assert stored(page).keys() == {"breathzone.wearer", "breathzone.answer"}
    phone = tenant.using(json.loads(stored(page)["breathzone.wearer"])["key"])
    if way == "revoked":
        phone.delete("/me")
    else:
        go(page, "Settings")
        press(page, "Sign out" if way == "sign out" else "Erase me")
        answer(page, *(["Sign out"] if way == "sign out" else ["Erase for good", {"Type “erase” to confirm": "Erase"}]))
    expect(page.get_by_label("Pairing link or key")).to_be_visible()
    assert stored(page) == {}
    assert not tenant.get("/keys", user_id=wearer.id)["items"]
    assert tenant.call("GET", f"/users/{wearer.id}").status_code == (404 if way == "erase" else 200)
