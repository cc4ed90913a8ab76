import os
import subprocess
import sys

import click
import psutil
import pytest

from breathzone_cli.stack import supervisor as supervision
from breathzone_cli.stack.folder import DataFolder
from breathzone_cli.stack.supervisor import Part, supervising
from tests.cli.processes import alive, family, until

FORKS_A_DAEMON = "import os, time\nif not os.fork():\n    os.setsid()\ntime.sleep(60)"


@pytest.fixture
def supervisor(tmp_path):
    with supervising(DataFolder(tmp_path.resolve())) as supervisor:
        yield supervisor


def python_part(supervisor, program, **options):
    return Part("part", [sys.executable, "-uc", program], supervisor.folder.run / "part", os.environ, **options)


def test_a_killed_part_comes_back_and_its_orphans_do_not_stay(supervisor):
    part = python_part(supervisor, FORKS_A_DAEMON)
    with supervisor.running([part]), subprocess.Popen(["cat"], stdin=subprocess.PIPE, cwd=part.folder) as bystander:
        first = supervisor.pids()["part"]
        until(lambda: len(family(first)) == 2)
        old = family(first)
        old[0].kill()
        supervisor.wait_until(lambda: supervisor.pids().get("part", first) != first)
        assert alive(old) == []
        assert bystander.poll() is None


def test_a_part_that_ignores_the_request_to_stop_is_killed(supervisor):
    stubborn = "import signal\nsignal.signal(signal.SIGTERM, signal.SIG_IGN)\n" + FORKS_A_DAEMON
    with supervisor.running([python_part(supervisor, stubborn, stop_timeout_s=0.1)]):
        until(lambda: len(family(supervisor.pids()["part"])) == 2)
        processes = family(supervisor.pids()["part"])
    assert alive(processes) == []


def test_a_part_that_cannot_start_is_reported_in_its_own_words(supervisor):
    part = python_part(supervisor, "raise SystemExit('the disk is full')")
    with supervisor.running([part]), pytest.raises(click.ClickException, match="the disk is full"):
        supervisor.wait_until(lambda: False)


def test_a_full_log_is_set_aside(supervisor, monkeypatch):
    monkeypatch.setattr(supervision, "LOG_LIMIT_BYTES", 1000)
    log = supervisor.folder.log("part")
    with supervisor.running([python_part(supervisor, "import os, time; os.write(1, b'x' * 2000); time.sleep(60)")]):
        supervisor.wait_until(log.with_suffix(".log.1").exists)
        assert psutil.pid_exists(supervisor.pids()["part"])
    assert (log.stat().st_size, log.with_suffix(".log.1").stat().st_size) == (0, 2000)
