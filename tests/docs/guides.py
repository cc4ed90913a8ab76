"""The two guides' code, run as it stands, and what their tables must say."""

import os
import re
import subprocess
from contextlib import chdir
from pathlib import Path

import pytest


class Guide:
    """Making one writes the guide's example files into `folder`."""

    def __init__(self, name, folder):
        text = (Path(__file__).parents[2] / f"docs/{name}.md").read_text()
        files, self.commands, self.analysis = re.findall(r"```(?:sh|python)\n(.*?)```", text, re.DOTALL)
        self.folder = folder
        self.run(files)

    def run(self, script, **variables):
        variables = os.environ | variables | {"no_proxy": "127.0.0.1"}
        return subprocess.check_output(["sh", "-e", "-c", script], cwd=self.folder, env=variables, text=True)

    def table(self):
        names = {}
        with chdir(self.folder):
            exec(self.analysis, names)
        return names["table"]


def check_study(guide):
    """A log's level is its sensor's plus the day of the month, and a visit has 15 hours of its first day."""
    assert guide.table().to_dict() == {
        "gas": pytest.approx({"P-01": 32.4, "P-02": 36.4, "P-03": 34.4}, abs=0.7),
        "induction": pytest.approx({"P-01": 22.4, "P-02": 20.4, "P-03": 24.4}, abs=0.7),
    }


def check_workplace(guide):
    assert guide.table().to_dict() == {"exceeded": {"packer": 0, "welder": 1}, "within": {"packer": 5, "welder": 4}}
