"""Derive a device's minutes again, after its calibration or its interval changed."""

import msgspec

from breathzone.accounts.users.changes import touch_wearers
from breathzone.alerts.corrections import correct_alerts
from breathzone.kit.errors import NotFound
from breathzone.kit.times import now_minute
from breathzone.record.minutes.changes import Changes
from breathzone.record.minutes.repository import derive_again
from breathzone.record.readings.repository import lock_device
from breathzone.store.jobs.kinds import Recompute
from breathzone.store.jobs.runner import ResultOrRest, Run
from breathzone.store.subjects import Subjects


async def recompute(run: Run, work: Recompute) -> ResultOrRest:
    """Do a page of readings. Minutes whose raw readings are no longer kept stay as they are."""
    device = Subjects.of("device", run.tenant_id, [work.device_id])
    async with run.backends.database.transaction(run.tenant_id) as transaction:
        connection = transaction.connection
        if not await lock_device(connection, run.tenant_id, work.device_id):
            raise NotFound("device")
        stretch = await derive_again(connection, run.tenant_id, work.device_id, work.start_minute, work.end_minute)
        minutes = stretch.readings.minute_keys()
        if len(minutes):
            touched = await touch_wearers(connection, run.backends.cache, Changes.of(device, minutes))
            await correct_alerts(transaction, touched)
    if stretch.end_minute >= work.end_minute:
        return {"device_id": work.device_id}
    first, last = int(minutes[0]), max(stretch.end_minute, min(work.end_minute, now_minute()))
    run.progress += (1 - run.progress) * (stretch.end_minute - first) / (last - first)
    return msgspec.structs.replace(work, start_minute=stretch.end_minute)
