"""The reads whose cost grows with a range or a cohort. `scale` 1 is a month of history and 200 wearers."""

import statistics
import time

import numpy as np

from benchmarks import population
from tests.support.client import DAY, Wearer, iso, this_minute
from tests.support.stored import exported

DAYS = 30
WEARERS = 200


def median_ms(call, runs=7):
    """The first call is left out, as it prepares the queries."""
    call()
    times_ms = []
    for _ in range(runs):
        started = time.perf_counter()
        call()
        times_ms.append((time.perf_counter() - started) * 1000)
    return statistics.median(times_ms)


def read_all(client, path, **query):
    page = client.get(path, **query)
    items = page["items"]
    while page["next"]:
        page = client.get(path, cursor=page["next"], **query)
        items += page["items"]
    return items


def one_wearer(stack, days):
    wearer, end = Wearer(stack.admin.new_tenant()), this_minute()
    start = end - days * DAY
    times = np.arange(start, end, 60)
    levels = population.level(0, times // 60).round(2)
    wearer.send([{"time": time, "pm25": pm25} for time, pm25 in zip(times.tolist(), levels.tolist(), strict=True)])
    span, dates = {"start": iso(start), "end": iso(end)}, {"start": iso(start)[:10], "end": iso(end)[:10]}
    path = f"/users/{wearer.id}/series"
    device_path, export_path = f"/devices/{wearer.device_id}/series", f"/users/{wearer.id}/export"
    assert wearer.get("exposure/period", **span)["coverage"] == 1
    assert wearer.get("summary")["forecast"]["forecasts"]
    return {
        "series_minutes_ms": median_ms(lambda: read_all(wearer.tenant, path, **span), runs=3),
        "series_hours_ms": median_ms(lambda: read_all(wearer.tenant, path, step="1h", **span)),
        "days_ms": median_ms(lambda: wearer.get("days", **dates)),
        "period_ms": median_ms(lambda: wearer.get("exposure/period", **span)),
        "peaks_ms": median_ms(lambda: wearer.get("peaks", **span), runs=3),
        "own_activities_ms": median_ms(lambda: wearer.get("exposure/by-activity", **span), runs=3),
        "device_series_ms": median_ms(lambda: read_all(wearer.tenant, device_path, step="1h", **span), runs=3),
        "forecasts_export_ms": median_ms(lambda: exported(wearer.tenant, export_path, data="forecasts"), runs=1),
        "summary_ms": median_ms(lambda: wearer.get("summary")),
    }


def cohort(stack, wearers):
    tenant = stack.admin.using(population.enrol(stack, wearers, history_hours=24)[0].tenant_key)
    first = tenant.get("/cohort")
    assert (first["total"], first["items"][0]["coverage"] > 0.9) == (wearers, True)
    return {
        "cohort_first_page_ms": median_ms(lambda: tenant.get("/cohort")),
        "cohort_later_page_ms": median_ms(lambda: tenant.get("/cohort", cursor=first["next"])),
        "cohort_by_name_ms": median_ms(lambda: tenant.get("/cohort", sort="name")),
    }


def enrolment(stack, wearers):
    tenant = stack.admin.new_tenant()

    def enrol():
        users = tenant.post("/users/bulk", {"items": [{"name": f"P-{n}"} for n in range(wearers)]})["items"]
        tenant.post("/devices/bulk", {"items": [{"name": "Badge", "user_id": user["id"]} for user in users]})

    return {"enrol_with_devices_ms": median_ms(enrol, runs=3)}


def measure(stack, scale: int) -> dict[str, float]:
    return one_wearer(stack, DAYS * scale) | cohort(stack, WEARERS * scale) | enrolment(stack, WEARERS * scale)
