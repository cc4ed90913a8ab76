"""Every staff screen and the main dialogs, as axe-core judges them."""

import pytest
from playwright.sync_api import expect

from tests.support.client import DAY, HOUR, Wearer, iso, steady, this_minute
from tests.web.browsing import DESKTOP, PHONE, fits_the_phone, press, send
from tests.web.coordinator.accessibility import serious_faults
from tests.web.coordinator.staff import choose_file, dialog, pick, preview, sign_in, visit


@pytest.mark.parametrize(("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_nothing_serious_is_found(open_page, stack, tenant, device, scheme):
    now = this_minute()
    group = tenant.post("/groups", {"name": "Crew", "blinded": True})["id"]
    ada, bo = (Wearer(tenant, {"name": name, "group_ids": [group]}) for name in ("Ada", "Bo"))
    send(ada, steady(now - 20 * 60, 21, 120))
    tenant.post(f"/devices/{ada.device_id}/assignments", {"user_id": bo.id, "start": iso(now + DAY)})
    log = f"time,pm25\n{iso(now - 9 * HOUR)},7\n{iso(now - 9 * HOUR + 60)},8\n"
    tenant.post(f"/devices/{ada.device_id}/imports", log.encode())
    webhook = tenant.post("/webhooks", {"url": f"{stack.url}/nothing", "kinds": ["device_silent"]})["id"]
    page = sign_in(open_page, tenant, device=device, color_scheme=scheme, reduced_motion="reduce")
    expect(page.get_by_role("navigation").get_by_role("link").last).to_be_in_viewport(ratio=0.99)
    faults = {}

    def judge(name):
        faults[name] = serious_faults(page) + ([] if fits_the_phone(page) else ["It is wider than the screen."])

    for screen in [
        *("people", "devices", "colocation", "manage", "groups", "data", "staff", "limits", "webhooks", "audit"),
        *(f"people/{ada.id}?tab={tab}" for tab in ("now", "details")),
        *(f"devices/{ada.device_id}?tab={tab}" for tab in ("wearers", "readings", "imports", "calibration", "details")),
        f"groups/{group}",
        f"webhooks/{webhook}",
    ]:
        visit(page, screen)
        judge(screen)

    for screen, action in [("people", "Enrol"), (f"people/{ada.id}", "Edit"), ("staff", "Invite")]:
        visit(page, screen)
        press(page, action)
        expect(dialog(page)).to_be_visible()
        judge(action)

    visit(page, f"devices/{ada.device_id}")
    press(page, "Hand over")
    dialog(page).get_by_role("combobox", name="To", exact=True).click()
    expect(page.get_by_role("listbox")).to_be_visible()
    judge("A picker")
    pick(dialog(page), "To", "Bo")
    press(page, "Preview")
    expect(preview(page)).to_be_visible()
    judge("Hand over")
    press(dialog(page), "Cancel")
    press(page, "Import")
    choose_file(dialog(page), log)
    expect(preview(page)).to_be_visible()
    judge("Import")
    assert not {name: found for name, found in faults.items() if found}
