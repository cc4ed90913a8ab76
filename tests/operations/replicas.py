"""Another copy of the API on the same database, with settings and memory of its own."""

import copy
import os
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx

from tests.support.client import Client


@contextmanager
def api_replica(stack, *options, **variables):
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        replica = copy.copy(stack)
        replica.address = listener.getsockname()
        replica.url = "http://{}:{}".format(*replica.address)
        replica.process = subprocess.Popen(
            [sys.executable, "-m", "breathzone_cli", "api", f"--fd={listener.fileno()}", *options],
            env=os.environ | stack.environment | variables,
            pass_fds=[listener.fileno()],
        )
    # A new connection for each request, so that any of its processes may answer.
    fresh = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    try:
        with httpx.Client(base_url=replica.url, timeout=120, trust_env=False, limits=fresh) as replica.http:
            replica.admin = Client(replica, stack.admin.key)
            replica.wait_until_ready()
            yield replica
    finally:
        replica.process.terminate()
        replica.process.wait(60)
