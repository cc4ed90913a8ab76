"""Whether one tenant's backlog or retraining makes another's live data late."""

from concurrent.futures import ThreadPoolExecutor

from benchmarks import fleet, population, wrk
from tests.forecasts.rooms import noisy_room
from tests.support.client import T0, Wearer

WEARABLES = 6000
HELD_S = 45


def measure(stack):
    live = population.enrol(stack, WEARABLES, history_hours=24)
    syncing = [member.device_key for member in population.enrol(stack, 2000)]
    study = stack.admin.new_tenant()
    for seed in range(60):
        Wearer(study).send(noisy_room(T0, 14 * 1440, seed))
    study.post("/admin/retrain", {})
    with ThreadPoolExecutor() as pool:
        flood = pool.submit(
            wrk.run, stack.url, "uploads.lua", syncing, "breathzone", 720, T0, seconds=fleet.COLD_S + HELD_S
        )
        result = fleet.hold(stack, live, HELD_S, reads_per_s=10)
    return result | {"backlog_readings_per_s": 720 * flood.result().per_s}
