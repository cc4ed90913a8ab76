import io

import pytest
from pyarrow import parquet

from tests.exposure.stretches import add_group, add_period, add_shift, picked, span, staff
from tests.support.client import DAY, HOUR, T0, Wearer, iso, steady, this_minute, unix
from tests.support.stored import exported

KINDS = ["raw", "minutes", "days", "periods", "activities", "exclusions"]


def test_periods_have_their_attributes_as_columns(tenant):
    wearer = Wearer(tenant, {"timezone": "Asia/Tokyo", "attributes": {"task": "any", "age": 41, "source": "=1+1"}})
    add_shift(wearer, T0, 480, 20, label="@Early", attributes={"task": "welding", "mean": 1, '=a,"b"': "x"})
    add_period(wearer, T0 + DAY, 480, attributes={"task": 7})
    add_period(wearer, this_minute() + DAY, 480)

    first, second = exported(tenant, "/export", data="periods")
    assert picked(first, "start", "local_start", "twa_8h", "valid") == (
        iso(T0),
        "2026-03-10T09:00:00+09:00",
        "20",
        "true",
    )
    assert picked(first, "label", "attribute_source", '\'=a,"b"') == ("'@Early", "'=1+1", "x")
    assert picked(first, "task", "age", "mean", "attribute_mean") == ("welding", "41", "20", "1")
    assert picked(second, "task", "mean", "invalid_reason") == ("7", "", "no_data")
    table = parquet.read_table(io.BytesIO(tenant.call("GET", "/export", data="periods", format="parquet").content))
    assert (table["age"].to_pylist(), table["label"].to_pylist()) == ([41, 41], ["@Early", None])
    assert "task" not in exported(wearer.phone(), f"/users/{wearer.id}/export", data="periods")[0]


def test_a_minute_says_when_and_in_what_it_was_and_whether_it_counts(tenant):
    wearer, change = Wearer(tenant, {"timezone": "Europe/London"}), unix("2026-10-25T01:00:00Z")
    wearer.send(steady(change - 60, 1, 10, rh=90) + steady(change, 1, 500) + steady(change + 60, 1, 12))
    period = add_period(wearer, change, 60, label="Night")
    tenant.post(f"/users/{wearer.id}/activities", span(change - HOUR, 61, label="+Sanding"))
    tenant.post("/exclusions", span(change, 1, user_id=wearer.id, reason="Dropped"))
    rows = exported(tenant, "/export")
    assert [picked(row, "local_time", "pm25", "excluded", "pm25_excluded", "flags", "activity") for row in rows] == [
        ("2026-10-25T01:59:00+01:00", "10", "false", "", "very_humid", "'+Sanding"),
        ("2026-10-25T01:00:00+00:00", "", "true", "500", "", "'+Sanding"),
        ("2026-10-25T01:01:00+00:00", "12", "false", "", "", ""),
    ]
    assert [picked(row, "period", "period_id") for row in rows] == [("", ""), *[("Night", period["id"])] * 2]


def test_a_group_or_a_scoped_key_gets_only_its_people_and_their_time(tenant):
    inside, outside = Wearer(tenant, since=iso(T0 + 60)), Wearer(tenant)
    tenant.post(f"/devices/{inside.device_id}/assignments", {"user_id": outside.id, "start": iso(T0 + 180)})
    inside.send(steady(T0, 5, 5))
    for wearer in (inside, outside):
        add_period(wearer, T0, 5, attributes={wearer.id: 1})
        tenant.post(f"/users/{wearer.id}/activities", span(T0, 5, label="Work"))
        tenant.post("/exclusions", span(T0 + DAY, 5, user_id=wearer.id, reason="Lost"))
    crew, others = add_group(tenant, inside), add_group(tenant, outside)
    scoped = staff(tenant, group_ids=[crew])
    for data, count in zip(KINDS, [2, 2, 1, 1, 1, 1], strict=True):
        rows = exported(scoped, "/export", data=data)
        assert [row["user_id"] for row in rows] == [inside.id] * count, data
        assert outside.id not in rows[0]
        assert exported(tenant, "/export", data=data, group_id=crew) == rows
        assert len(exported(inside.phone(), f"/users/{inside.id}/export", data=data)) == count
    assert scoped.call("GET", "/export", group_id=others).status_code == 404


@pytest.mark.parametrize("data", KINDS)
def test_an_empty_file_can_be_refused(wearer, data):
    assert wearer.tenant.call("GET", "/export", data=data, if_empty="refuse").json()["code"] == "no_data"


def test_a_file_is_named_for_what_it_holds(tenant):
    wearer = Wearer(tenant, {"name": 'Zoë "/ O', "timezone": "Asia/Tokyo"})
    wearer.send(steady(T0, 1, 5))
    week = {"start": "2026-03-09T00:00:00+09:00", "end": "2026-03-16T00:00:00+09:00"}
    file = tenant.call("GET", f"/users/{wearer.id}/export", data="days", if_empty="refuse", **week)
    name = "breathzone-Zo{}-O-days-2026-03-09-to-2026-03-15.csv"
    assert file.headers["content-disposition"] == (
        f"attachment; filename=\"{name.format('e')}\"; filename*=UTF-8''{name.format('%C3%AB')}"
    )
