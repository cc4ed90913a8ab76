"""What an API process keeps between requests."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import structlog
from starlette.requests import Request

from breathzone.accounts.keys.keyring import Keyring
from breathzone.accounts.users.events import Watchers
from breathzone.alerts.delivery.push import PLACEHOLDER_CONTACT, contact
from breathzone.alerts.listing import AlertReader
from breathzone.custody.exports.service import Exporter
from breathzone.exposure.reader import ExposureReader
from breathzone.forecasts.backends import ModelBackends
from breathzone.forecasts.reader import ForecastReader
from breathzone.forecasts.registry import SharedVersion
from breathzone.intake.devices.directory import Directory
from breathzone.intake.imports.service import Importer
from breathzone.intake.senders.service import Receiver
from breathzone.intake.uploads.writer import UploadWriter
from breathzone.kit.batching import Batcher
from breathzone.kit.settings import settings
from breathzone.overviews.home import HomeReader
from breathzone.overviews.readiness import Readiness, readiness_checker
from breathzone.store.notifications import Notifications
from breathzone.store.unmarked import UnmarkedChanges

QUERY_TIMEOUT_S = 15

log = structlog.get_logger()


@dataclass(frozen=True)
class Context:
    backends: ModelBackends
    keyring: Keyring
    writer: UploadWriter
    receiver: Receiver
    importer: Importer
    exporter: Exporter
    exposure: ExposureReader
    forecasts: ForecastReader
    home: HomeReader
    alerts: AlertReader
    watchers: Watchers
    readiness: Batcher[None, None, Readiness]


@asynccontextmanager
async def open_context() -> AsyncIterator[Context]:
    admin_key = settings().admin_key
    if admin_key is None:
        raise RuntimeError("The API needs BREATHZONE_ADMIN_KEY.")
    if contact() == PLACEHOLDER_CONTACT:
        log.warning("push services have no way to reach the operator; set BREATHZONE_PUSH_CONTACT")
    backends = await ModelBackends.open(QUERY_TIMEOUT_S)
    database = backends.database
    notifications = Notifications(database)
    backends.cache.follow(UnmarkedChanges(database, notifications))
    writer = UploadWriter(database, backends.wakeups)
    exposure, forecasts = ExposureReader(database), ForecastReader(backends, SharedVersion(database, notifications))
    context = Context(
        backends,
        Keyring(database, notifications, admin_key.get_secret_value(), settings().requests_per_second),
        writer,
        Receiver(Directory(database), writer),
        Importer(database),
        Exporter(database),
        exposure,
        forecasts,
        HomeReader(database, exposure, forecasts),
        AlertReader(database),
        Watchers(backends.redis),
        readiness_checker(backends),
    )
    listening = asyncio.create_task(notifications.listen())
    try:
        yield context
    finally:
        listening.cancel()
        await backends.close()


def context_of(request: Request) -> Context:
    context: Context = request.scope["state"]["context"]
    return context
