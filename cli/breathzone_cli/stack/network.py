"""Listening sockets, and calls to the API from the machine that runs it."""

import errno
import json
import socket
import urllib.error
import urllib.request
from http.client import HTTPException
from typing import Any

import click

BACKLOG = 8192
LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}

host_option = click.option("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 for all.")
workers_option = click.option("--workers", type=click.IntRange(min=1), default=1, help="API processes.")

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(f"Port {port} is in use: stop what uses it, or pass another --port.") from None
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {error.strerror}") from None


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = LOOPBACK_FOR.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def call(method: str, url: str, key: str | None = None, body: object = None, timeout_s: float = 60) -> tuple[int, Any]:
    """Return the status and the JSON of the answer. Raises `OSError` if there is no such answer."""
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers, method=method)
    try:
        try:
            reply = _direct.open(request, timeout=timeout_s)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            return reply.status, json.loads(reply.read() or "null")
    except (HTTPException, ValueError) as error:
        raise ConnectionError(f"{url} did not answer in JSON") from error


def readiness(url: str) -> dict[str, bool]:
    """Whether the API answers and, if so, each part behind it."""
    try:
        return {"api": True, **call("GET", f"{url}/readyz", timeout_s=3)[1]["parts"]}
    except (OSError, KeyError, TypeError):
        return {"api": False}
