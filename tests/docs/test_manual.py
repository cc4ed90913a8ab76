import json
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_quick_start_runs_as_pasted(stack):
    _where_the_service_is, commands = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    variables = {"URL": stack.url, "ADMIN_KEY": stack.admin.key, "no_proxy": "127.0.0.1"}
    output = subprocess.check_output(["sh", "-e", "-c", commands], env=os.environ | variables, text=True)
    *_, exposure, forecast = map(json.loads, output.splitlines())
    assert (exposure["current"]["pm25"], exposure["windows"][0]["mean"]) == (12.4, 12.4)
    assert forecast["forecasts"][0]["pm25"] == pytest.approx(12.4, abs=1)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
