"""Judge a page with axe-core, which `install-axe.sh` installs."""

import os
from pathlib import Path

import pytest

AXE = Path(__file__).parents[3] / ".venv/axe/node_modules/axe-core/axe.min.js"


def serious_faults(page):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs tests/web/coordinator/install-axe.sh run.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";0")
    violations = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false }).then((r) => r.violations)")
    return [
        f"{violation['id']}: {node['html'][:120]}: {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
