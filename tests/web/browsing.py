"""Use the app as a person would: by what things are called."""

import json

from playwright.sync_api import expect

from tests.support.client import eventually, iso

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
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
    return page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def broken_words(page):
    """The words that a line break runs through."""
    return page.evaluate(r"""() => {
        const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
        const broken = [];
        while (texts.nextNode())
            for (const word of texts.currentNode.data.matchAll(/[A-Za-z]+/g)) {
                const range = new Range();
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + word[0].length);
                if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word[0]);
            }
        return broken;
    }""")


def key_in(page, role="wearer"):
    return json.loads(stored(page)[f"breathzone.{role}"])["key"]


def hold(page, pattern):
    """Leave the matching requests unanswered, as a hanging network would. Returns the list that gathers them."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def wait_until(page, condition):
    """Playwright delivers events only while it is being called."""

    def check():
        page.wait_for_timeout(20)
        assert condition()

    eventually(check)


def slide_finger(page, element, start, end):
    """From one share of the element's width to another."""
    element.scroll_into_view_if_needed()
    box, tools = element.bounding_box(), page.context.new_cdp_session(page)
    places = [start + (end - start) * step / 4 for step in range(5)]
    for kind, place in zip(["touchStart"] + ["touchMove"] * 4, places, strict=True):
        point = {"x": box["x"] + place * box["width"], "y": box["y"] + box["height"] / 2}
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
