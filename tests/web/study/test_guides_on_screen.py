"""Both guides, followed on the screens alone from an empty service."""

import re

import pytest
from playwright.sync_api import expect

from tests.docs.guides import Guide, check_study, check_workplace
from tests.support.stack import running_stack
from tests.web.browsing import DESKTOP, answer, card, go, press
from tests.web.coordinator.staff import act, confirm, containing, dialog, preview, rows, settle
from tests.web.study.reading import day_cell, follow, section, until_shown


@pytest.fixture
def page(open_page):
    with running_stack() as empty:
        page = open_page(re.search(r"start here (\S+)", empty.output)[1], DESKTOP)
        page.get_by_label("Name of your study or workplace").fill("Example")
        press(page, "Create")
        press(page, "Continue")
        yield page
        page.close()


def send_file(page, path, action):
    dialog(page).get_by_label("File", exact=True).set_input_files(path)
    dialog(page).get_by_role("button", name=re.compile(rf"^{action} \d")).click()


def load(page, screen, path):
    go(page, screen)
    expect(page.get_by_role("heading", name=screen, level=1)).to_be_visible()
    press(page, "Load a file")
    send_file(page, path, "Load")
    if screen == "Devices":
        press(page, "Done")
    expect(page.get_by_role("dialog")).to_have_count(0)


def import_logs(page, folder, names):
    go(page, "Devices")
    for name in names:
        act(page, "Import", name)
        send_file(page, folder / f"{name}.csv", "Import")
        expect(page.get_by_role("dialog")).to_have_count(0)


def download_table(page, folder):
    go(page, "Results")
    with page.expect_download() as download:
        press(page, "Download the table")
    download.value.save_as(folder / "periods.csv")


def test_run_a_study(page, tmp_path):
    guide = Guide("study", tmp_path)
    follow(page, "Enrol people")
    load(page, "People", tmp_path / "people.csv")
    load(page, "Devices", tmp_path / "devices.csv")
    go(page, "Manage")
    page.get_by_role("link", name="Data").click()
    press(page, "Choose a file")
    dialog(page).get_by_label("What it holds").select_option(label="Handovers")
    send_file(page, tmp_path / "visits.csv", "Load")
    expect(page.get_by_role("dialog")).to_have_count(0)
    load(page, "Shifts", tmp_path / "visits.csv")
    import_logs(page, tmp_path, "AB")

    go(page, "Overview")
    until_shown(page, day_cell(page, "P-01", "4 Mar", "62% measured"))
    day_cell(page, "P-01", "2 Mar", "62% measured").click()
    press(page, "Exclude a stretch")
    answer(page, "Exclude", {"From": "2026-03-02T13:00", "Until": "2026-03-02T15:00", "Reason": "Left on the table"})
    expect(page.get_by_text("2 h excluded")).to_be_visible()

    go(page, "Results")
    page.get_by_label("Compare by").select_option("stove")
    expect(card(page, "By stove")).to_contain_text(re.compile("With “induction”, exposure was 3[456]% lower than"))
    follow(page, "Report")
    expect(section(page, "By stove")).to_contain_text("from 3 people, each compared with themselves")
    expect(section(page, "Exclusions")).to_contain_text(
        containing("P-01", "2026-03-02 13:00", "2 h", "Left on the table")
    )
    expect(section(page, "Methods")).to_contain_text(
        containing("3 people", "2 wearable sensors (SPS30)", "75%", "6 of 6")
    )
    expect(section(page, "Each period").locator("tbody tr")).to_have_count(6)
    assert page.pdf().startswith(b"%PDF")
    download_table(page, tmp_path)
    check_study(guide)


def test_monitor_a_workplace(page, tmp_path):
    guide = Guide("workplace", tmp_path)
    go(page, "Manage")
    page.get_by_role("link", name="Limits and settings").click()
    limits = card(page, "Limits and alerts")
    limits.get_by_label("Limits", exact=True).select_option(label="Other limits")
    limits.get_by_role("button", name="Remove").last.click()
    limits.get_by_label("Mean, µg/m³").fill("100")
    limits.get_by_label("Set by").fill("Site rule")
    press(limits, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    load(page, "People", tmp_path / "workers.csv")
    load(page, "Devices", tmp_path / "badges.csv")

    go(page, "Shifts")
    follow(page, "Rosters")
    press(page, "Add a roster")
    roster = {"Name": "Nights", "People": "The members of Night crew", "Starts": "22:00", "Ends": "06:00"}
    dialog(page).get_by_label("Name", exact=True).fill(roster.pop("Name"))
    dialog(page).get_by_label("People", exact=True).select_option(label=roster.pop("People"))
    for label, value in roster.items():
        dialog(page).get_by_role("group", name="Each week").get_by_label(label, exact=True).fill(value)
    answer(page, "Preview", {"First day": "2026-03-09", "Last day": "2026-03-13"})
    expect(preview(page)).to_contain_text(containing("5 shifts", "Mon", "9 Mar", "22:00 to 06:00 next day"))
    confirm(page, "Add the shifts")
    expect(rows(page)).to_contain_text(containing("Nights", "2 people", "Berlin time", "10 shifts"))
    import_logs(page, tmp_path, ["Badge-1", "Badge-2"])
    go(page, "Manage")
    page.get_by_role("link", name="Staff and keys").click()
    press(page, "Invite")
    dialog(page).get_by_label("Viewer").check()
    dialog(page).get_by_label("Night crew").check()
    answer(page, "Make a link", {"Their name": "Night supervisor"})
    expect(page.get_by_label("send this link")).to_be_visible()
    press(page, "Done")

    go(page, "Overview")
    until_shown(page, day_cell(page, "Packer 1", "10 Mar", "33% measured"))
    go(page, "Shifts")
    page.get_by_label("Verdict").select_option(label="Exceeded")
    expect(rows(page)).to_have_count(1)
    follow(page, "Welder 1")
    expect(page.locator(".verdict")).to_contain_text(re.compile(r"8 h average of 12\d\S* is above the limit of 100"))

    go(page, "Results")
    page.get_by_label("Compare by").select_option("job")
    expect(card(page, "job: packer")).to_contain_text("All 5 results are under 20% of the limit")
    expect(card(page, "job: welder")).to_contain_text(containing("1 of 5 shifts", "Does not comply", "Category 4"))
    follow(page, "Report")
    settle(page)
    expect(section(page, "In short")).to_contain_text("1 exceeded a limit (1 person), 9 stayed within")
    expect(section(page, "Exceedances")).to_contain_text(containing("Welder 1 (101)", "2026-03-11 22:00"))
    expect(section(page, "Methods")).to_contain_text("100 µg/m³ over 8 h, from “Site rule”")
    download_table(page, tmp_path)
    check_workplace(guide)
