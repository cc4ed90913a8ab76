"""What staff do again and again."""

import re

from playwright.sync_api import expect

from tests.web.browsing import DESKTOP, press


def sign_in(open_page, tenant, at=None, device=DESKTOP, rights=None, **options):
    page = open_page(tenant.post("/pairings", rights or {})["url"], device, **options)
    expect(page.get_by_role("navigation").get_by_role("link", name="People")).to_be_visible()
    if at:
        visit(page, at)
    return page


def visit(page, address):
    """Go to `#/address`, and wait until all of it has loaded."""
    page.evaluate(
        """(hash) => new Promise((arrive) => {
            if (location.hash === hash) return arrive();
            new MutationObserver(() => arrive()).observe(document.querySelector("main"), { childList: true });
            location.assign(hash);
        })""",
        f"#/{address}",
    )
    settle(page)


def settle(page):
    expect(page.locator(".skeleton, [aria-busy]")).to_have_count(0)


def dialog(page):
    return page.get_by_role("dialog").last


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def act(page, action, subject):
    """Press a row's button."""
    page.get_by_role("button", name=f"{action}: {subject}").first.click()


def pick(within, label, name):
    within.get_by_role("combobox", name=label, exact=True).fill(name)
    within.get_by_role("listbox").get_by_role("option", name=name).first.click()


def choose_file(within, text, label="File", name="log.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    within.get_by_label(label, exact=True).set_input_files(file)


def preview(page):
    return dialog(page).get_by_role("region", name="What will happen")


def confirm(page, action):
    """Press the open dialog's button, and wait until that dialog has closed."""
    open_before = page.get_by_role("dialog").count()
    press(dialog(page), action)
    expect(page.get_by_role("dialog")).to_have_count(open_before - 1)


def rows(page):
    return page.locator("main .records tbody tr")


def containing(*texts):
    """Text that has these parts, in this order."""
    return re.compile(".*".join(map(re.escape, texts)), re.DOTALL)
