"""The whole service, run by `breathzone serve` as an operator would run it."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import asyncpg
import httpx
import redis

from tests.support.client import DAY, T0, Client, eventually

BREATHZONE = Path(sys.executable).with_name("breathzone")


class Stack:
    def __init__(self, data_dir):
        self.data_dir = data_dir
        self.url = self.manifest["url"]
        self.database_url = self.manifest["database_url"]
        self.redis = redis.Redis.from_url(self.manifest["redis_url"])
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        self.admin = Client(self, (data_dir / "admin-key").read_text().strip())

    @property
    def manifest(self):
        return json.loads((self.data_dir / "run/parts.json").read_text())

    @property
    def environment(self):
        """What a role needs in order to join this stack."""
        return {
            "BREATHZONE_DATABASE_URL": self.database_url,
            "BREATHZONE_REDIS_URL": self.manifest["redis_url"],
            "BREATHZONE_MODELS_URL": self.manifest["models_url"],
            "BREATHZONE_MODELS_TOKEN": (self.data_dir / "models-token").read_text().strip(),
            "BREATHZONE_ADMIN_KEY": self.admin.key,
        }

    def sql(self, query, *arguments):
        """Run one statement as the tables' owner, whom row-level security does not bind."""

        async def fetch():
            connection = await asyncpg.connect(self.database_url)
            try:
                return await connection.fetch(query, *arguments)
            finally:
                await connection.close()

        return asyncio.run(fetch())

    def settle(self, tenant_id, seconds=60):
        """Wait until all that this tenant has uploaded is folded."""

        def folded():
            assert not self.sql("SELECT FROM inbox WHERE tenant_id = $1 LIMIT 1", tenant_id)

        eventually(folded, seconds)

    def wait_until_ready(self, seconds=120):
        def ready():
            try:
                response = self.http.get("/readyz")
            except httpx.TransportError as error:
                raise AssertionError(repr(error)) from None
            assert response.status_code == 200, response.text

        eventually(ready, seconds)


def environment(**variables):
    return {name: value for name, value in os.environ.items() if not name.startswith("BREATHZONE_")} | variables


@contextmanager
def serving(data_dir, *options, program=BREATHZONE, until_printed="is ready at", **variables):
    """Yield the stack, with the supervisor as its `process` and what that has printed as its `output`."""
    # Tests send one device both live readings and ones at T0, which must never look like a reset clock.
    variables.setdefault("BREATHZONE_CLOCK_RESET_DAYS", str(int(time.time() - T0) // DAY + 365))
    log = data_dir.with_suffix(".log")
    with log.open("w") as output:
        command = [program, "serve", "--data-dir", data_dir, "--port", "0", *options]
        process = subprocess.Popen(
            command, cwd=data_dir.parent, env=environment(**variables), stdout=output, stderr=output
        )

    def started():
        assert until_printed in log.read_text() or process.poll() is not None, log.read_text()

    try:
        eventually(started, 230)
        assert process.poll() is None, log.read_text()
        stack = Stack(data_dir)
        stack.process, stack.output = process, log.read_text()
        yield stack
    finally:
        process.terminate()
        process.wait(60)


@contextmanager
def running_stack(**variables):
    with (
        tempfile.TemporaryDirectory(prefix="breathzone-test-") as folder,
        serving(Path(folder, "data"), **variables) as stack,
    ):
        yield stack
