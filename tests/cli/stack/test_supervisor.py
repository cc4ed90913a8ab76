import errno
import os
import subprocess
import sys
from pathlib import Path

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


def test_a_part_is_replaced_when_a_process_of_its_falls_silent_but_not_when_one_ends(supervisor):
    program = (
        "import os, time\nfrom breathzone.kit.pulse import pulse\n"
        "if not os.fork():\n    pulse(0.1)\n    os._exit(0)\nos.wait()\nopen('ready', 'w')\n"
        "while not os.path.exists('hang'):\n    time.sleep(0.01)\npulse(0.1)\ntime.sleep(60)"
    )
    part = python_part(supervisor, program)
    with supervisor.running([part]):
        first = supervisor.pids()["part"]
        until((part.folder / "ready").exists)
        supervisor.wait_until(lambda: not list(part.folder.glob("*.pulse")))
        assert supervisor.pids()["part"] == first
        (part.folder / "hang").touch()
        supervisor.wait_until(lambda: supervisor.pids().get("part", first) != first)


def test_a_full_disk_does_not_stop_the_supervisor(supervisor, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    refused = []
    with supervisor.running([python_part(supervisor, "import time; time.sleep(60)")]):
        first = supervisor.pids()["part"]
        psutil.Process(first).kill()
        with monkeypatch.context() as disk:
            disk.setattr(click, "echo", full)
            disk.setattr(Path, "write_text", full)
            disk.setattr(subprocess, "Popen", lambda *_, **__: refused.append(1) or full())
            supervisor.wait_until(lambda: refused)
        supervisor.wait_until(lambda: supervisor.pids().get("part", first) != first)


def test_a_full_log_is_set_aside(supervisor, monkeypatch):
    monkeypatch.setattr(supervision, "LOG_LIMIT_BYTES", 1000)
    log = supervisor.folder.log("part")
    with supervisor.running([python_part(supervisor, "import os, time; os.write(1, b'x' * 2000); time.sleep(60)")]):
        supervisor.wait_until(log.with_suffix(".log.1").exists)
        assert psutil.pid_exists(supervisor.pids()["part"])
    assert (log.stat().st_size, log.with_suffix(".log.1").stat().st_size) == (0, 2000)
