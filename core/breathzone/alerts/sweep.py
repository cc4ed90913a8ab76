"""The work that no upload sets off."""

from breathzone.alerts.delivery.outbox import prune
from breathzone.alerts.silence import sweep_silence
from breathzone.store.backends import Backends

TASK = "alerts.sweep"
PERIOD_S = 300


async def sweep(backends: Backends) -> None:
    await sweep_silence(backends.database)
    await prune(backends.database)
