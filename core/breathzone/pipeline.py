"""The path of a reading, from the inbox to a fresh forecast, for thousands of devices at a time."""

from dataclasses import dataclass
from itertools import groupby

import msgspec
import structlog

from breathzone.alerts.evaluation import evaluate, evaluate_late
from breathzone.alerts.forecast_high import watch_forecasts
from breathzone.alerts.standing import Standing
from breathzone.backends import Backends
from breathzone.exposure.windows import STALE_AFTER_MINUTES
from breathzone.forecasts.outlooks import Question, answer, gather
from breathzone.forecasts.reader import FORECAST_TTL_S
from breathzone.kit.cache import cache_key
from breathzone.kit.database import Connection, is_transient
from breathzone.kit.subjects import Subjects
from breathzone.kit.times import now_minute
from breathzone.kit.wakeups import Queue
from breathzone.readings import inbox
from breathzone.readings.folding import fold
from breathzone.users.changes import Touched, touch_wearers
from breathzone.users.events import publish_touched

log = structlog.get_logger()


@dataclass(frozen=True)
class _Folded:
    """`live` are the touched users whose new readings are recent, and `question` and `standing` are theirs."""

    touched: Touched
    live: Subjects
    has_messages: bool
    question: Question | None = None
    standing: Standing | None = None


async def fold_waiting(backends: Backends) -> bool:
    """Take one batch through. Return whether more is waiting."""
    try:
        async with backends.database.across_tenants() as connection, connection.transaction():
            claim = await inbox.claim(connection)
            batches = [await _fold(backends, connection, claim.uploads)] if claim.uploads else []
    except Exception as error:
        if is_transient(error):
            raise
        log.error("could not fold a batch; trying each device alone", exc_info=error)
        async with backends.database.across_tenants() as connection, connection.transaction():
            claim = await inbox.claim(connection)
            batches = await _fold_each_device(backends, connection, claim.uploads)
    for folded in batches:
        await _refresh(backends, folded)
        await publish_touched(backends.redis, folded.touched.users.ids)
    return claim.more_waiting


async def _fold(backends: Backends, connection: Connection, uploads: list[inbox.Waiting]) -> _Folded:
    touched = await touch_wearers(connection, backends.cache, await fold(connection, uploads))
    minute = now_minute()
    slots = [slot for slot, last in enumerate(touched.last_minutes) if minute - last <= STALE_AFTER_MINUTES]
    live, has_messages = touched.users.take(slots), await evaluate_late(connection, touched, minute)
    if not live:
        return _Folded(touched, live, has_messages)
    # The next minute too: it begins before this wearer's next upload.
    question = await gather(connection, live, [minute, minute + 1])
    alerts = await evaluate(
        connection, live, [touched.first_minutes[slot] for slot in slots], question.timelines, minute
    )
    return _Folded(touched, live, has_messages or alerts.has_messages, question, alerts.standing)


async def _fold_each_device(backends: Backends, connection: Connection, uploads: list[inbox.Waiting]) -> list[_Folded]:
    batches = []
    in_order = sorted(uploads, key=lambda upload: (upload.device_id, upload.id))
    for device_id, group in groupby(in_order, key=lambda upload: upload.device_id):
        own = list(group)
        try:
            async with connection.transaction():
                batches.append(await _fold(backends, connection, own))
        except Exception as error:
            if is_transient(error):
                raise
            log.error("postponed a device's uploads", device_id=str(device_id), exc_info=error)
            await inbox.postpone(connection, own)
    return batches


async def _refresh(backends: Backends, folded: _Folded) -> None:
    if folded.has_messages:
        backends.wakeups.wake(Queue.DELIVERY)
    if folded.question is None or folded.standing is None:
        return
    outlooks = await answer(backends.models, folded.question)
    if outlooks[0].shared_version:
        keys = [cache_key("forecast", *user) for user in zip(folded.live.tenant_ids, folded.live.ids, strict=True)]
        await backends.cache.swap(
            keys, folded.touched.mark, list(map(msgspec.msgpack.encode, outlooks)), FORECAST_TTL_S
        )
        if await watch_forecasts(backends.database, folded.live, folded.standing, folded.question, outlooks):
            backends.wakeups.wake(Queue.DELIVERY)
