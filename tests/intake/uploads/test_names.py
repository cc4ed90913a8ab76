"""Uploads understand the names that files do."""

import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from breathzone.intake.uploads.decoding import decode_any_names
from breathzone.intake.vocabulary.names import quantity_named
from breathzone.kit.errors import Problem
from breathzone.record.quantities import QUANTITIES
from breathzone.record.readings.screening import screen
from tests.intake.senders.test_formats import NAMES, VALUES
from tests.support.client import HOUR, T0, Wearer, iso, steady, this_minute


def decoded(body, field_map=None, **options):
    return decode_any_names(json.dumps(body).encode(), field_map or {}, T0 + 9, **options)


def values(reading):
    return {name: round(value, 3) for name, value in msgspec.structs.asdict(reading).items() if value is not None}


def test_every_quantity_is_known_by_its_own_name():
    assert list(map(quantity_named, QUANTITIES)) == list(QUANTITIES)


@pytest.mark.parametrize(
    "body",
    [
        {"timestamp": iso(T0), "PM2.5": 12, "humidity": 45, "temp_k": 293.15},
        {"ts": T0 * 1000, "pm2_5": "12", "Humidity": 0.45, "temp_f": 68},
        {"created_at": iso(T0), "air": {"pm25": {"value": 0.012, "unit": "mg/m3"}, "rh": 45, "temp": 20}},
        {"time": T0, "PMS5003": {"PM2.5": 12}, "SHT3X": {"Temperature": 68, "Humidity": 45}, "TempUnit": "F"},
        {
            "time": T0,
            "data": [{"name": "pm25", "value": 12}, {"name": "rh", "value": 45}, {"name": "temp", "value": 20}],
        },
        [{"n": "pm2.5", "v": 12, "t": T0}, {"n": "hum", "v": 45, "t": T0}, {"n": "temp", "v": 68, "u": "°F", "t": T0}],
        {"unit": "mg/m³", "readings": [{"time": T0, "pm2.5": 0.012, "rh": 45, "temperature": 20}]},
        {"age_s": 9, "pm2_5_atm": 0, "pm2_5_atm_b": 12, "rh": 45, "temperature": 20},
    ],
)
def test_other_names_units_and_shapes_give_the_same_reading(body):
    found = decoded(body)
    assert list(map(values, found.readings)) == [{"time": T0, "pm25": 12, "rh": 45, "temperature": 20}]
    assert found.ignored == []


def test_our_names_keep_our_units_and_the_rest_is_named():
    found = decoded({"pm25": 5, "pm2_5_raw": 9, "rh": 0.5, "battery": 3.7, "timestamp": 1234, "sample_time": 60})
    assert values(found.readings[0]) == {"pm25": 5, "rh": 0.5, "battery": 3.7}
    assert sorted(found.ignored) == ["pm2_5_raw", "sample_time", "timestamp"]


def test_a_time_with_no_zone_is_rejected_unless_the_message_is_live():
    body = {"Time": "2026-03-10T09:00:00", "pm25": 5}
    assert "no offset" in screen(decoded(body).readings, T0).rejected[0].detail
    assert screen(decoded(body, is_live=True).readings, T0).accepted == 1


def test_no_other_field_stands_in_for_a_failed_read():
    assert decoded({"pm25": None, "pm25_outdoor": 40}).readings[0].pm25 is None


def test_a_number_sent_as_text_is_told_so():
    assert 'pm25 is text, "7"' in decoded({"pm25": "7"}).readings[0].detail


@settings(derandomize=True, max_examples=200, deadline=None)
@given(VALUES | st.dictionaries(NAMES | st.just("readings"), VALUES, max_size=4), st.booleans())
def test_no_body_crashes_the_decoder(body, is_live):
    try:
        readings = decoded(body, {"rh": "list"}, is_live=is_live).readings
    except Problem:
        return
    screened = screen(readings, T0)
    assert screened.accepted + len(screened.rejected) == len(readings)


def test_an_upload_uses_the_field_map_and_exports_every_quantity(tenant):
    wearer = Wearer(tenant, field_map={"pm25": "dust", "battery": "charge"})
    sent = {"timestamp": iso(T0), "dust": -3, "charge": 55, "CO2": 800, "motion": True, "seq": 7}
    assert wearer.device.post("/readings", sent) == {"accepted": 1, "rejected": [], "ignored": ["seq"]}
    header, row = (line.split(",") for line in tenant.call("GET", "/export", data="raw").text.splitlines())
    found = dict(zip(header, row, strict=True))
    assert [found[name] for name in ("pm25", "co2", "battery", "motion")] == ["0", "800", "55", "true"]


def test_a_fast_clock_leaves_a_fault_even_beside_good_readings(tenant, wearer):
    wearer.device.post("/readings", [{"time": T0, "pm25": 1}, {"time": this_minute() + HOUR, "pm25": 1}])
    assert "clock" in tenant.get(f"/devices/{wearer.device_id}")["last_fault"]


def test_a_phone_relays_only_its_wearers_own_time(stack, tenant):
    wearer, stranger = Wearer(tenant, since=iso(T0 + 60)), Wearer(tenant)
    route = f"/devices/{wearer.device_id}/readings"
    tenant.post(
        f"/devices/{wearer.device_id}/assignments",
        {"user_id": tenant.post("/users", {"name": "Next"})["id"], "start": iso(T0 + 180)},
    )
    receipt = wearer.phone().post(route, [{"time": T0 + 61, "pm25": -1}, *steady(T0, 4, 7, battery=80)])
    assert [(one["index"], one["code"]) for one in receipt["rejected"]] == [
        (0, "bad_pm25"),
        (1, "not_wearer"),
        (4, "not_wearer"),
    ]
    assert wearer.phone().call("POST", route, steady(T0, 1, 7)).status_code == 422
    assert stranger.phone().call("POST", route, steady(T0 + 60, 1, 7)).status_code == 404
    assert len(tenant.call("GET", "/export", data="raw").text.splitlines()) == 3
