"""The peer: InfluxDB 1.x on loopback, with its default durability and no request or query log."""

import os
import socket
import subprocess
import tempfile
from contextlib import contextmanager

import httpx

from tests.support.client import eventually


def _free_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"


class Influx:
    def __init__(self, url):
        self.url, self.http = url, httpx.Client(base_url=url, timeout=600, trust_env=False)

    def query(self, text):
        try:
            return self.http.post("/query", params={"db": "bench", "q": text}).raise_for_status().json()["results"]
        except httpx.TransportError as error:
            raise AssertionError(repr(error)) from None

    def write(self, lines):
        self.http.post("/write", params={"db": "bench", "precision": "s"}, content="\n".join(lines)).raise_for_status()


@contextmanager
def running():
    with tempfile.TemporaryDirectory() as folder:
        address = _free_address()
        settings = {
            "REPORTING_DISABLED": "true",
            "BIND_ADDRESS": _free_address(),
            "HTTP_BIND_ADDRESS": address,
            "HTTP_LOG_ENABLED": "false",
            "DATA_QUERY_LOG_ENABLED": "false",
            "MONITOR_STORE_ENABLED": "false",
            **{f"{name}_DIR": f"{folder}/{name}" for name in ("META", "DATA", "DATA_WAL")},
        }
        environment = os.environ | {f"INFLUXDB_{name}": value for name, value in settings.items()}
        process = subprocess.Popen(
            ["influxd", "-config", os.devnull], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        try:
            influx = Influx(f"http://{address}")
            eventually(lambda: influx.query("CREATE DATABASE bench"))
            yield influx
        finally:
            process.kill()
            process.wait()
