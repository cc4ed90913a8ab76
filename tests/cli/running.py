"""Running `breathzone` as an operator would, for tests that watch the command itself."""

import socket
import subprocess

from tests.support.stack import BREATHZONE, environment


def breathzone(*arguments, **variables):
    command = [BREATHZONE, *map(str, arguments)]
    return subprocess.run(command, env=environment(**variables), capture_output=True, text=True, timeout=120)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
