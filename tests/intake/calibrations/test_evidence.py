from base64 import b64encode
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from breathzone.intake.calibrations.evidence import deviation_of, judge
from tests.support.client import DAY, HOUR, T0, Wearer, iso, steady
from tests.support.stored import traces

TRUE = np.random.default_rng(0).uniform(4, 14, 48).round(1)
GAINS = {"Badge 1": 2, "Badge 12": 0.5}


def local(seconds, hours):
    return f"{datetime.fromtimestamp(seconds, UTC) + timedelta(hours=hours):%Y-%m-%d %H:%M}"


def file_of(header, rows):
    return b64encode("\n".join(",".join(map(str, row)) for row in [header, *rows]).encode()).decode()


REFERENCE = {
    "reference_file": file_of(["time", "PM2.5"], [(local(T0 + HOUR * (at + 1), -5), v) for at, v in enumerate(TRUE)]),
    "reference_timezone": "-05:00",
    "time_is": "end",
}
STEPS = [(local(T0 + 600 * step, 1), TRUE[step // 6]) for step in range(6 * len(TRUE))]
WIDE = file_of(
    ["Time", "badge 1", "PM2.5 Badge_12 (µg/m³)", "Stranger"], [(time, true * 2, true / 2, 3) for time, true in STEPS]
)
LONG = file_of(
    ["time", "device", "pm25"],
    [(time, name, true * gain) for time, true in STEPS for name, gain in (GAINS | {"Stranger": 1}).items()],
)


def test_the_targets_are_the_regression_of_the_sensor_on_the_reference():
    raw = TRUE * 1.5 + 6 + np.random.default_rng(1).normal(0, 1, len(TRUE))
    expected = [np.corrcoef(TRUE, raw)[0, 1] ** 2, *np.polyfit(TRUE, raw, 1), np.sqrt(np.mean((raw - TRUE) ** 2))]
    targets = judge(raw, raw, TRUE)
    assert [target.raw for target in targets] == pytest.approx(expected, abs=1e-3)
    assert [target.met for target in targets] == [True, False, False, False]
    assert judge(raw, TRUE * 120, TRUE * 100)[3].met
    assert deviation_of(np.array([[8.0, 18], [12, 22]])).model_dump() == {"sd": 2.309, "cv": 15.4, "met": True}


@pytest.mark.parametrize("sensors_file", [WIDE, LONG], ids=["a column each", "a row each"])
def test_a_pool_is_fitted_from_two_files_and_keeps_its_evidence(tenant, sensors_file):
    first, _ = (Wearer(tenant, name=name) for name in GAINS)
    wanted = REFERENCE | {"sensors_file": sensors_file, "timezone": "Europe/Berlin", "apply": True}
    pool = tenant.post("/calibrations/colocation", wanted)
    slopes = {item["name"]: item["fit"]["calibration"]["slope"] for item in pool["items"]}
    assert (slopes, pool["unmatched"]) == (pytest.approx({"Badge 1": 0.5, "Badge 12": 2}, abs=1e-3), ["Stranger"])
    assert (pool["spread"]["pairs"], pool["spread"]["raw"]["met"], pool["spread"]["fit"]["sd"]) == (48, False, 0)

    evidence = tenant.get(f"/devices/{first.device_id}/calibrations")["items"][1]["evidence"]
    kept = {"pairs": 48, "start": iso(T0), "highest_raw": 2 * TRUE.max(), "meets_targets": True}
    assert evidence.items() >= (kept | {"spread": pool["spread"]}).items()
    first.send(steady(T0 + 3 * DAY, 5, 20) + steady(T0 + 3 * DAY + 300, 2, 771))
    (flag,) = first.get("exposure", at=iso(T0 + 4 * DAY))["flags"]
    assert (flag["code"], flag["minutes"]) == ("outside_calibration_range", 2)


@pytest.mark.parametrize("is_stored", [True, False])
def test_a_spike_and_excluded_minutes_are_gaps_in_a_fit(tenant, is_stored):
    wearer = Wearer(tenant)
    levels = np.repeat(2 * TRUE, 60)
    levels[30 * 60 + 5], levels[40 * 60 :] = 43_521, levels[40 * 60 :] * 3
    wet = {"device_id": wearer.device_id, "start": iso(T0 + 40 * HOUR), "end": iso(T0 + 48 * HOUR), "reason": "wet"}
    tenant.post("/exclusions", wet)
    wanted, rows = REFERENCE | {"device_ids": [wearer.device_id]}, [(T0 + 60 * at, v) for at, v in enumerate(levels)]
    if is_stored:
        wearer.send([{"time": time, "pm25": level} for time, level in rows])
    else:
        tenant.patch(f"/devices/{wearer.device_id}", {"name": "Badge"})
        wanted["sensors_file"] = file_of(["time", "Badge"], [(iso(time), level) for time, level in rows])
    fit = tenant.post("/calibrations/colocation", wanted)["items"][0]["fit"]
    assert (fit["pairs"], fit["outliers"], fit["concerns"]) == (40, 0, [])
    assert (fit["calibration"]["slope"], fit["held_out"]["fit"]["mae"]) == pytest.approx((0.5, 0), abs=1e-2)


def test_stored_readings_can_be_the_pool_and_a_refusal_names_its_file(tenant, outsider):
    live, idle = Wearer(tenant), Wearer(tenant)
    live.send([{"time": T0 + 600 * step, "pm25": 2 * true} for step, (_, true) in enumerate(STEPS)])
    wanted = REFERENCE | {"device_ids": [live.device_id, idle.device_id]}
    pool = tenant.post("/calibrations/colocation", wanted)
    assert [bool(item["fit"]) for item in pool["items"]] == [True, False]
    assert "cover 0 of" in pool["items"][1]["problem"] and pool["spread"] is None
    refusal = tenant.call("POST", "/calibrations/colocation", wanted | {"reference_timezone": None}).json()
    assert refusal["parameter"] == "reference_timezone" and refusal["detail"].startswith("reference_file")
    assert outsider.call("POST", "/calibrations/colocation", wanted).status_code == 404
    assert tenant.call("POST", "/calibrations/colocation", {"reference_file": "a"}).status_code == 422
    empty = tenant.call("POST", "/calibrations/colocation", REFERENCE | {"sensors_file": ""})
    assert empty.json()["detail"].startswith("sensors_file is empty")
    assert tenant.call("POST", "/calibrations/colocation", b"\0").status_code == 400


def test_a_filter_corrects_its_period_and_no_other_time(stack, tenant):
    wearer = Wearer(tenant, calibration="epa")
    wearer.send(steady(T0, 60, 10, rh=50) + steady(T0 + HOUR, 60, 30, rh=50) + steady(T0 + 2 * HOUR, 10, 10, rh=50))
    period = tenant.post("/periods", {"user_id": wearer.id, "start": iso(T0), "end": iso(T0 + 2 * HOUR)})
    path, series = f"/periods/{period['id']}", f"/devices/{wearer.device_id}/series"
    assert tenant.call("POST", f"{path}/weighing", {"pm25": 0.03}).json()["code"] == "implausible_factor"
    assert tenant.call("POST", f"{path}/weighing", {"mass_ug": 3}).status_code == 422
    for weighing, factor in [({"pm25": 50}, 2.5), ({"mass_ug": 15, "volume_m3": 0.5}, 1.5)]:
        corrected = tenant.post(f"{path}/weighing", weighing)
        tenant.finish(corrected["calibrations"][0]["job"])
        assert (corrected["factor"], tenant.get(path)["mean"]) == (factor, 20 * factor)
    hours = {"start": iso(T0), "end": iso(T0 + DAY), "step": "1h"}
    assert [item["pm25"] for item in tenant.get(series, **hours)["items"]] == [15, 45, 6.68]
    assert [item["pm25"] for item in tenant.get(series, raw=True, **hours)["items"]] == [10, 30, 10]

    tenant.finish(tenant.delete(f"/users/{wearer.id}"))
    assert traces(stack, wearer.id, period["id"]) == set()
