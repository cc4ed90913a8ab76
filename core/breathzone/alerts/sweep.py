"""The work that no upload sets off."""

from breathzone.alerts.silence import sweep_silence
from breathzone.backends import Backends
from breathzone.delivery.outbox import prune

TASK = "alerts.sweep"
PERIOD_S = 300


async def sweep(backends: Backends) -> None:
    await sweep_silence(backends.database)
    await prune(backends.database)
