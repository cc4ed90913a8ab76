"""Running `breathzone` as an operator would, for tests that watch the command itself."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.cli.processes import until
from tests.support.stack import Stack

BREATHZONE = Path(sys.executable).with_name("breathzone")


def environment(**variables):
    return {name: value for name, value in os.environ.items() if not name.startswith("BREATHZONE_")} | variables


def breathzone(*arguments, **variables):
    command = [BREATHZONE, *map(str, arguments)]
    return subprocess.run(command, env=environment(**variables), capture_output=True, text=True, timeout=120)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(data_dir, *options, program=BREATHZONE, until_printed="is ready at"):
    """Yield the stack, with the supervisor as its `process` and what that has printed as its `output`."""
    log = data_dir.with_suffix(".log")
    with log.open("w") as output:
        command = [program, "serve", "--data-dir", data_dir, "--port", "0", *options]
        process = subprocess.Popen(command, cwd=data_dir.parent, env=environment(), stdout=output, stderr=output)
    try:
        until(lambda: until_printed in log.read_text() or process.poll() is not None, seconds=200)
        assert process.poll() is None, log.read_text()
        stack = Stack(data_dir)
        stack.process, stack.output = process, log.read_text()
        yield stack
    finally:
        process.terminate()
        process.wait(60)
