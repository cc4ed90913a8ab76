"""How long the command takes to answer, and the stack to be ready."""

import subprocess
import tempfile
import time
from pathlib import Path

from tests.support.stack import BREATHZONE, serving


def measure(runs):
    results = []
    with tempfile.TemporaryDirectory() as name:
        for _ in range(runs + 1):
            started = time.monotonic()
            subprocess.run([BREATHZONE, "--help"], check=True, capture_output=True)
            helped = time.monotonic()
            with serving(Path(name) / "data"):
                results.append({"help_s": helped - started, "ready_s": time.monotonic() - helped})
    return results[1:]
