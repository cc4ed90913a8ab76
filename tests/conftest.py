"""One real stack for the whole run. Tests keep apart by each having tenants of their own."""

import asyncio
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from breathzone.kit import settings as configuration
from breathzone.store.database import Database

pytest.register_assert_rewrite("tests.support")

from tests.support.client import Wearer  # noqa: E402
from tests.support.stack import Stack, running_stack  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def stack():
    if data_dir := os.environ.get("TEST_DATA_DIR"):
        yield Stack(Path(data_dir))
    else:
        with running_stack(BREATHZONE_ALLOW_PRIVATE_WEBHOOKS="true") as started:
            yield started


@pytest.fixture
def admin(stack):
    return stack.admin


@pytest.fixture
def tenant(admin):
    return admin.new_tenant()


@pytest.fixture
def outsider(admin):
    return admin.new_tenant("Another study")


@pytest.fixture
def wearer(tenant):
    return Wearer(tenant)


@pytest.fixture
def with_database(stack, monkeypatch):
    """Run `work(database)` in this process, as a worker would."""
    for name, value in stack.environment.items():
        monkeypatch.setenv(name, value)
    configuration.settings.cache_clear()

    async def run(work):
        database = Database(stack.database_url, 2, None, lambda _: None)
        await database.open()
        try:
            return await work(database)
        finally:
            await database.close()

    yield lambda work: asyncio.run(run(work))
    configuration.settings.cache_clear()
