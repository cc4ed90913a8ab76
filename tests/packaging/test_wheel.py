import json
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.cli.processes import alive, family, until
from tests.support.stack import environment, serving

ROOT = Path(__file__).parents[2]
TOUR_ENDS = "Ctrl-C stops everything."


@pytest.fixture
def installed(tmp_path):
    """The wheel's command, in an environment that borrows this one's libraries but cannot see the checkout."""
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    [wheel] = tmp_path.glob("*.whl")
    venv.create(tmp_path / "venv", symlinks=True)
    python = tmp_path / "venv/bin/python"
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel], check=True
    )
    [libraries] = tmp_path.glob("venv/lib/*/site-packages")
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    search_path = subprocess.check_output([python, "-c", "import sys; print(sys.path)"], cwd=tmp_path, text=True)
    assert str(ROOT / "core") not in search_path
    return python.with_name("breathzone")


def demo_tenant(served):
    return served.admin.using((served.data_dir / "demo/tenant-key").read_text())


def demo_users(served):
    return {user["id"]: user["name"] for user in demo_tenant(served).get("/users")["items"]}


def paste(line):
    shell = subprocess.check_output(f"{line} --fail --silent", shell=True, env=environment(no_proxy="127.0.0.1"))
    return json.loads(shell)


def test_the_wheel_runs_the_demo_and_takes_it_up_again_after_a_hard_kill(installed, tmp_path):
    data_dir = tmp_path / "a user's data"
    with serving(data_dir, "--demo", program=installed, until_printed=TOUR_ENDS) as served:
        tour, users = served.output, demo_users(served)
        assert len(users) == 9
        assert all("simulated" in name for name in users.values())
        assert sum(bool(re.search(f"{re.escape(name)} +now", tour)) for name in users.values()) == 3
        assert [len(roster["user_ids"]) for roster in demo_tenant(served).get("/rosters")["items"]] == [6]
        assert len(re.findall(r"http://\S+/app/\S+", tour)) == 2
        assert (data_dir / "demo/tenant-key").read_text() not in tour

        _, exposure, forecast, job = map(paste, re.findall(r"curl .*", tour))
        assert not exposure["current"]["stale"]
        assert all(window["coverage"] > 0.99 for window in exposure["windows"])
        assert forecast["forecasts"]
        assert forecast["model"]["name"] == "attention-lstm"
        assert job["status"] in ("queued", "running")

        processes = family(served.process.pid)
        served.process.kill()
        until(lambda: not alive(processes))

    with serving(data_dir, "--demo", program=installed, until_printed=TOUR_ENDS) as served:
        assert demo_users(served) == users
        assert len(demo_tenant(served).get("/rosters")["items"]) == 1
        processes = family(served.process.pid)
    assert served.process.returncode == 0
    assert alive(processes) == []
