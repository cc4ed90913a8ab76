"""The path of a reading, from the inbox to a fresh forecast, for thousands of devices at a time."""

from dataclasses import dataclass

import msgspec
import structlog

from breathzone.accounts.users.changes import Touched, touch_wearers
from breathzone.accounts.users.events import publish_touched
from breathzone.alerts.evaluation import evaluate, evaluate_late
from breathzone.alerts.forecast_high import watch_forecasts
from breathzone.alerts.states import AlertStates
from breathzone.exposure.windows import STALE_AFTER_MINUTES
from breathzone.forecasts.backends import ModelBackends
from breathzone.forecasts.outlooks import ForecastInputs, answer, gather
from breathzone.forecasts.reader import FORECAST_TTL_S
from breathzone.intake.fold.folding import fold
from breathzone.kit.times import now_minute
from breathzone.kit.transient import is_transient
from breathzone.kit.wakeups import Queue
from breathzone.record.readings import inbox
from breathzone.store.cache import cache_key
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

log = structlog.get_logger()


@dataclass(frozen=True)
class _Folded:
    """`live` are the touched users whose new readings are recent, and `inputs` and `states` are theirs."""

    touched: Touched
    live: Subjects
    has_messages: bool
    inputs: ForecastInputs | None = None
    states: AlertStates | None = None


async def fold_waiting(backends: ModelBackends) -> bool:
    """Take one batch through. Return whether more is waiting."""
    try:
        async with backends.database.across_tenants() as connection, connection.transaction():
            claim = await inbox.claim(connection)
            batches = [await _fold(backends, connection, claim.uploads)] if claim.uploads else []
    except Exception as error:
        if is_transient(error):
            raise
        log.error("could not fold a batch; looking for the device at fault", exc_info=error)
        async with backends.database.across_tenants() as connection, connection.transaction():
            claim = await inbox.claim(connection)
            batches = await _fold_apart(backends, connection, claim.uploads) if claim.uploads else []
    for folded in batches:
        await _refresh(backends, folded)
        await publish_touched(backends.redis, folded.touched.users.ids)
    return claim.more_waiting


async def _fold(backends: ModelBackends, connection: Connection, uploads: list[inbox.Waiting]) -> _Folded:
    touched = await touch_wearers(connection, backends.cache, await fold(connection, uploads))
    minute = now_minute()
    slots = [slot for slot, last in enumerate(touched.last_minutes) if minute - last <= STALE_AFTER_MINUTES]
    live, has_messages = touched.users.take(slots), await evaluate_late(connection, touched, minute)
    if not live:
        return _Folded(touched, live, has_messages)
    # The next minute too: it begins before this wearer's next upload.
    inputs = await gather(connection, live, [minute, minute + 1])
    alerts = await evaluate(connection, live, [touched.first_minutes[slot] for slot in slots], inputs.timelines, minute)
    return _Folded(touched, live, has_messages or alerts.has_messages, inputs, alerts.states)


async def _fold_apart(backends: ModelBackends, connection: Connection, uploads: list[inbox.Waiting]) -> list[_Folded]:
    """Halve the devices until each that cannot be folded stands alone, and postpone it."""
    device_ids = sorted({upload.device_id for upload in uploads})
    try:
        async with connection.transaction():
            return [await _fold(backends, connection, uploads)]
    except Exception as error:
        if is_transient(error):
            raise
        if len(device_ids) == 1:
            log.error("postponed a device's uploads", device_id=str(device_ids[0]), exc_info=error)
            await inbox.postpone(connection, uploads)
            return []
    middle = device_ids[len(device_ids) // 2]
    earlier = await _fold_apart(backends, connection, [each for each in uploads if each.device_id < middle])
    return earlier + await _fold_apart(backends, connection, [each for each in uploads if each.device_id >= middle])


async def _refresh(backends: ModelBackends, folded: _Folded) -> None:
    if folded.has_messages:
        backends.wakeups.wake(Queue.DELIVERY)
    if folded.inputs is None or folded.states is None:
        return
    outlooks = await answer(backends.models, folded.inputs)
    if outlooks[0].shared_version:
        keys = [cache_key("forecast", *user) for user in zip(folded.live.tenant_ids, folded.live.ids, strict=True)]
        await backends.cache.swap(
            keys, folded.touched.mark, list(map(msgspec.msgpack.encode, outlooks)), FORECAST_TTL_S
        )
        if await watch_forecasts(backends.database, folded.live, folded.states, folded.inputs, outlooks):
            backends.wakeups.wake(Queue.DELIVERY)
