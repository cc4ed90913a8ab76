import io
import socket
from contextlib import ExitStack
from datetime import UTC, datetime

import httpx
import pytest
from pyarrow import parquet

from breathzone.custody.exports import minutes as minute_pages
from breathzone.custody.exports.selection import PAGE_OWNERS
from breathzone.custody.exports.service import MAX_OPEN_PER_SUBJECT
from tests.support.client import DAY, HOUR, T0, Wearer, eventually, iso, steady, unix
from tests.support.stored import exported, raw_readings

RAW_HEADER = (
    "user_id,device_id,time,pm25,rh,temperature,pm1,pm4,pm10,so2,no2,co,o3,"
    "interval_s,pm25_calibrated,co2,battery,motion"
)


def table(client, path, **query):
    return parquet.read_table(io.BytesIO(client.call("GET", path, format="parquet", **query).content))


def test_raw_readings_come_back_as_sent_and_import_again(tenant):
    wearer, copy = Wearer(tenant, calibration={"slope": 0.5}), Wearer(tenant)
    extras = {"pm1": 0.1, "pm4": 4.4, "pm10": 99999.9, "so2": 1e-05, "no2": 21.7, "co": 1234567.0, "o3": 0.0}
    sent = [
        {"time": "2026-03-10T00:00:00.001Z", "pm25": 12.4, "rh": 46.5, "temperature": -2.3} | extras,
        {"time": "2026-03-10T00:00:05.999Z", "pm25": 0.0},
        {"time": "2026-03-10T00:10:10.000Z", "pm25": 49999.9, "rh": 33.3},
    ]
    wearer.device.post("/readings", sent)  # The export waits for the fold.
    path = f"/users/{wearer.id}/export"
    file = tenant.call("GET", path, data="raw")
    assert file.headers["content-disposition"] == 'attachment; filename="breathzone-Wearer-raw.csv"'
    header, first, *_ = file.text.splitlines()
    assert header == RAW_HEADER
    assert first.startswith(f"{wearer.id},{wearer.device_id},2026-03-10T00:00:00.001Z,12.4,46.5,-2.3,0.1,4.4,99999.9,")
    assert first.endswith(",,6.2,,,")

    Wearer(tenant).device.post("/readings", steady(T0, 3, 1))
    several = tenant.call("GET", "/export", data="raw").content
    tenant.post(f"/devices/{copy.device_id}/imports", several, source=wearer.device_id)
    for user in (wearer, copy):
        rows = table(tenant, f"/users/{user.id}/export", data="raw").select(range(2, 13)).to_pylist()
        given = [{name: value for name, value in row.items() if value is not None} for row in rows]
        assert given == [reading | {"time": datetime.fromisoformat(reading["time"])} for reading in sent]


def test_a_user_gets_their_own_time_and_the_tenant_gets_all(tenant, outsider):
    first = Wearer(tenant, since=iso(T0 + 120))
    second = tenant.post("/users", {"name": "Second"})["id"]
    handover = {"user_id": second, "start": iso(T0 + 270), "end": iso(T0 + 780)}
    tenant.post(f"/devices/{first.device_id}/assignments", handover)
    tenant.post(f"/devices/{first.device_id}/assignments", {"user_id": first.id, "start": iso(T0 + 840)})
    station = tenant.post("/devices", {"name": "Roof"})
    tenant.using(station["key"]).post("/readings", steady(T0, 1, 3))
    Wearer(outsider).send(steady(T0, 1, 9))
    first.send(steady(T0, 15, 5, step_s=30))

    everything = exported(tenant, "/export", data="raw")
    wearers = [""] * 4 + [first.id] * 6 + [second] * 16 + [""] * 2 + [first.id] * 2
    assert [row["user_id"] for row in everything] == [*wearers, ""]
    assert everything[-1]["device_id"] == station["id"]
    own = exported(first.phone(), f"/users/{first.id}/export", data="raw")
    assert own == [row for row in everything if row["user_id"] == first.id]
    bounded = exported(tenant, "/export", data="raw", start="2026-03-10T00:00:30.001Z", end=iso(T0 + 120))
    assert [unix(row["time"]) - T0 for row in bounded] == [60, 90]
    assert first.phone().call("GET", f"/users/{second}/export").status_code == 404
    assert first.phone().call("GET", "/export").status_code == 403
    assert outsider.call("GET", f"/users/{first.id}/export").status_code == 404


def test_minutes_say_how_each_value_came_about(tenant):
    wearer = Wearer(tenant, interval_s=120)
    wearer.send([{"time": T0 + 60 * minute, "pm25": pm25} for minute, pm25 in ((0, 10.1), (2, 20), (30, 30))])
    doubled = {"calibration": {"slope": 2}, "start": iso(T0 + 60)}
    tenant.finish(tenant.post(f"/devices/{wearer.device_id}/calibrations", doubled)["job"])
    spare = tenant.post("/devices", {"name": "Spare", "user_id": wearer.id})
    tenant.using(spare["key"]).post("/readings", {"time": T0 + 180, "pm25": 50})

    rows = exported(tenant, "/export")
    assert [(unix(row["time"]) - T0, row["pm25"], row["source"], row["calibration"]) for row in rows] == [
        (0, "10.1", "measured", "none v1"),
        (60, "10.1", "held", "none v1"),
        (120, "40", "measured", "linear v2"),
        (180, "45", "measured", "linear v2;none v1"),
        (1800, "60", "measured", "linear v2"),
        (1860, "60", "held", "linear v2"),
    ]
    assert rows[3]["device_id"] == f"{wearer.device_id};{spare['id']}"
    assert exported(tenant, "/export", start=iso(T0 + 60), end=iso(T0 + 180)) == rows[1:3]


def test_pages_join_without_a_gap_or_a_repeat(tenant):
    long, *short = wearers = [Wearer(tenant) for _ in range(3)]
    days = minute_pages.PAGE_MINUTES // 1440 + 2
    times = [*range(T0 - days * DAY, T0, 420), *range(T0, T0 + 34_000), T0 + 100 * DAY]
    long.send([{"time": time, "pm25": time % 97} for time in times])
    for wearer in short:
        wearer.send(steady(T0, 3, 7))

    assert raw_readings(tenant, long.device_id) == {time * 1000: time % 97 for time in times}
    found = table(tenant, "/export").to_pydict()
    expected = [
        (wearer.id, datetime.fromtimestamp(time, UTC), pm25)
        for wearer in wearers
        for start in [*range(T0 - 35 * DAY, T0 + DAY, 7 * DAY), T0 + 100 * DAY]
        for time, pm25 in wearer.minutes(start, start + 7 * DAY).items()
    ]
    assert len(expected) > minute_pages.PAGE_MINUTES
    assert list(zip(found["user_id"], found["time"], found["pm25"], strict=True)) == expected


def test_a_study_larger_than_a_page_is_exported_whole(tenant):
    users = tenant.post("/users/bulk", {"items": [{"name": f"P{n}"} for n in range(PAGE_OWNERS + 2)]})["items"]
    worn = [{"name": "Badge", "user_id": user["id"]} for user in users]
    devices = tenant.post("/devices/bulk", {"items": worn})["items"]
    chosen = [0, 7, PAGE_OWNERS - 1, PAGE_OWNERS, PAGE_OWNERS + 1]
    for n in chosen:
        tenant.using(devices[n]["key"]).post("/readings", steady(T0 + n * 60, 1, n))
    for data, column in (("raw", "pm25"), ("minutes", "pm25"), ("days", "mean")):
        rows = exported(tenant, "/export", data=data)
        assert [(row["user_id"], row[column]) for row in rows] == [(users[n]["id"], str(n)) for n in chosen]


def test_days_are_each_wearers_own_and_whole(tenant):
    spring = unix("2026-03-08T05:00:00Z")
    west, east = Wearer(tenant, {"timezone": "America/New_York"}), Wearer(tenant, {"timezone": "Asia/Tokyo"})
    west.send(steady(spring, 23 * 60, 10) + steady(spring - 300 * DAY, 60, 20))
    east.send(steady(spring, 60, 30))

    def days(**query):
        rows = exported(tenant, "/export", data="days", **query)
        return [(row["user_id"], row["date"], row["minutes"], row["mean"], row["coverage"]) for row in rows]

    earlier, *later = days()
    assert earlier[:4] == (west.id, "2025-05-12", "1440", "20")
    assert later == [(west.id, "2026-03-08", "1380", "10", "1"), (east.id, "2026-03-08", "1440", "30", "0.0417")]
    assert days(start=iso(spring + 5 * HOUR), end=iso(spring + 6 * HOUR)) == later
    assert days(start=iso(spring + 10 * HOUR)) == later[:1]
    assert days(end=iso(spring - DAY)) == [earlier]


@pytest.mark.parametrize("data", ["minutes", "days"])
def test_a_name_is_text_in_a_spreadsheet_and_exact_in_parquet(tenant, data):
    name = '=HYPERLINK("x","Zoë")'
    Wearer(tenant, {"name": name}).send(steady(T0, 1, 5))
    assert exported(tenant, "/export", data=data)[0]["name"] == f"'{name}"
    assert table(tenant, "/export", data=data)["name"].to_pylist() == [name]


@pytest.mark.parametrize("data", ["raw", "minutes", "days", "periods"])
def test_nothing_to_export_is_a_file_with_no_rows_and_is_audited(wearer, data):
    tenant = wearer.tenant
    names = table(tenant, "/export", data=data, start="2099-01-01T00:00:00Z").column_names
    assert tenant.call("GET", f"/users/{wearer.id}/export", data=data).text == ",".join(names) + "\n"
    event = tenant.get("/audit")["items"][0]
    assert (event["action"], event["user_id"], event["details"]["data"]) == ("data.exported", wearer.id, data)


@pytest.mark.parametrize("query", [{"data": "hours"}, {"from": iso(T0)}, {"start": iso(T0 + 1), "end": iso(T0)}])
def test_a_mistaken_query_is_refused(tenant, query):
    assert tenant.call("GET", "/export", **query).status_code == 422


def test_exports_are_bounded_and_fail_visibly(stack, tenant):
    wearer = Wearer(tenant, interval_s=3600)
    path = f"/users/{wearer.id}/export"
    wearer.send([{"time": T0 - hour * HOUR, "pm25": 5} for hour in range(3000)])
    unbuffered = httpx.HTTPTransport(socket_options=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)])
    with httpx.Client(base_url=stack.url, transport=unbuffered, timeout=60) as http, ExitStack() as downloads:
        http.headers["Authorization"] = f"Bearer {tenant.key}"
        slow = [downloads.enter_context(http.stream("GET", path)) for _ in range(MAX_OPEN_PER_SUBJECT)]
        assert tenant.call("GET", path).status_code == 429
        tenant.delete(f"/users/{wearer.id}")
        saved = io.BytesIO()
        with pytest.raises(httpx.RemoteProtocolError):
            saved.writelines(slow[0].iter_bytes())
        assert saved.getvalue().endswith(b"INCOMPLETE\n")

    def places_are_free():
        assert tenant.call("GET", "/export").status_code == 200

    eventually(places_are_free)


@pytest.mark.parametrize("is_alone", [True, False])
def test_a_device_deleted_during_a_raw_export_is_left_out(stack, tenant, wearer, is_alone):
    others = [] if is_alone else [Wearer(tenant)]
    for each in (wearer, *others):
        each.send(steady(T0, 30, 5))
    # What a deletion leaves until its job has purged the readings.
    stack.sql("DELETE FROM calibrations WHERE device_id = $1", wearer.device_id)
    devices = table(tenant, "/export", data="raw")["device_id"].to_pylist()
    assert devices == [each.device_id for each in others] * 30
