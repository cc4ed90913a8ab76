"""Run wrk with a script, and count only successful answers."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

CONNECTIONS = 64
SCRIPTS = Path(__file__).with_name("lua")


@dataclass(frozen=True)
class Load:
    succeeded: int
    seconds: float

    @property
    def per_s(self):
        return self.succeeded / self.seconds


def run(url, script, lines, *arguments, seconds, connections=CONNECTIONS):
    """The script gets the path of a file that holds `lines`, then `arguments`."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.write("\n".join(lines))
        file.flush()
        command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=30s", "-s", SCRIPTS / script, url]
        output = subprocess.check_output([*command, "--", file.name, *map(str, arguments)], text=True)
    answered, took, unit = re.search(r"(\d+) requests in ([\d.]+)(s|m)", output).groups()
    refused = re.search(r"Non-2xx or 3xx responses: (\d+)", output)
    return Load(int(answered) - int(refused[1] if refused else 0), float(took) * (60 if unit == "m" else 1))
