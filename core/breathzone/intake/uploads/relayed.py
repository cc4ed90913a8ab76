"""Readings that a wearer's phone passes on. It may speak for the device only in that wearer's own time."""

import time
from uuid import UUID

import numpy as np

from breathzone.accounts.keys.callers import Caller
from breathzone.intake.wearers import NOBODY, Wearings
from breathzone.record.readings.blocks import UPLOADED, keep_uploaded
from breathzone.record.readings.screening import Rejection, Screened
from breathzone.store.database import Database

_NOT_WEARER = "The device was not assigned to this key's user at that time."


async def only_own_time(
    database: Database, wearer: Caller, device_id: UUID, screened: Screened
) -> tuple[Screened, bool]:
    """Reject the readings of other times. Also return whether the wearer has the device now."""
    async with database.reading(wearer.tenant_id, wearer.scope) as connection:
        wearings = await Wearings.of(connection, wearer.tenant_id, device_id)
    has_it_now = bool(wearings.places(np.array([time.time() * 1000], np.int64))[0] != NOBODY)
    is_own = wearings.places(np.frombuffer(screened.rows, UPLOADED)["time_ms"]) != NOBODY
    if is_own.all():
        return screened, has_it_now
    indices = np.delete(np.arange(screened.accepted + len(screened.rejected)), [one.index for one in screened.rejected])
    rejected = screened.rejected + [Rejection(index, "not_wearer", _NOT_WEARER) for index in indices[~is_own].tolist()]
    rows, extras = keep_uploaded(screened.rows, screened.extras, is_own) if is_own.any() else (b"", None)
    return Screened(rows, extras, int(is_own.sum()), sorted(rejected, key=lambda one: one.index)), has_it_now
