"""Use the app as a person would: by what things are called."""

from playwright.sync_api import expect

from tests.support.client import eventually, iso

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
MARKUP = '<img src=x onerror="alert(1)"> & <b>co</b>'


def send(wearer, readings):
    """Upload, and wait until the last reading counts. `Wearer.send` needs the event loop that Playwright holds."""
    wearer.device.post("/readings", readings)
    last = readings[-1]["time"]

    def folded():
        assert wearer.get("series", start=iso(last), end=iso(last + 60))["items"]

    eventually(folded)


def go(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def answer(page, action, values=None):
    """Fill in the open dialog by its labels, and press its button."""
    dialog = page.get_by_role("dialog").last
    for label, value in (values or {}).items():
        control = dialog.get_by_label(label, exact=True)
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)
    press(dialog, action)


def card(page, title):
    return page.locator(".card", has=page.get_by_role("heading", name=title))


def stored(page):
    return page.evaluate("({ ...localStorage })")


def fits_the_phone(page):
    expect(page.locator(".skeleton")).to_have_count(0)
    return page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
