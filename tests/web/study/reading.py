"""Find things on the study's screens."""

import re

from tests.support.client import eventually
from tests.web.coordinator.staff import settle


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name, exact=True).click()


def section(page, title):
    return page.locator(".report > section", has=page.get_by_role("heading", name=title, exact=True))


def day_cell(page, name, day, found=""):
    return page.get_by_role("gridcell").and_(page.get_by_title(re.compile(rf"^{name}, .* {day}.*: {found}")))


def until_shown(page, locator):
    """Reload until the workers have folded what it shows."""

    def is_shown():
        page.get_by_role("heading", level=1).wait_for()
        settle(page)
        if not locator.count():
            page.reload()
            raise AssertionError(f"{locator} is not on show")

    eventually(is_shown)
