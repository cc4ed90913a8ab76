import base64

import pytest

from tests.intake.senders.messages import SENT_S, airrohr, chirpstack, tts
from tests.support.client import T0, Wearer, iso, this_minute

EUI = "70b3D57ed0000001"
MINUTE = int(SENT_S) // 60 * 60


@pytest.fixture
def gateway(tenant):
    return tenant.using(tenant.post("/ingest-keys")["key"])


def last_fault(wearer):
    return wearer.tenant.get(f"/devices/{wearer.device_id}")["last_fault"]


@pytest.mark.parametrize("wrap", [tts, chirpstack])
def test_an_uplink_reaches_the_device_of_its_own_tenant_once(stack, tenant, outsider, gateway, wrap):
    wearer = Wearer(tenant, external_id=EUI, interval_s=60, field_map={"pm25": "dust"})
    namesake = Wearer(outsider, external_id=EUI)
    for values in ([10, 0], [10, 0], [99, 99]):
        assert gateway.post(f"/ingest/{wrap.__name__}", wrap({"dust": values}))["accepted"] == 2
    stack.settle(tenant.id)
    assert wearer.minutes(MINUTE - 600, MINUTE + 600) == {MINUTE - 60: 10, MINUTE: 0}
    assert namesake.minutes(MINUTE - 600, MINUTE + 600) == {}


def test_a_message_with_no_reading_gets_2xx_and_the_owner_sees_why(tenant, gateway):
    wearer = Wearer(tenant, external_id=EUI)
    assert gateway.post("/ingest/chirpstack", b"\x0a\x24 any other event", event="join")["result"] == "ignored"
    assert gateway.post("/ingest/tts", tts({"pm25": 5}, eui="00"))["result"] == "unknown_device"
    assert last_fault(wearer) is None
    for decoded, cause in (
        (None, "payload formatter"),
        ({"pm25_aqi": 5}, "pm25_aqi"),
        ({"pm25": -1}, "when they fail"),
    ):
        assert gateway.post("/ingest/tts", tts(decoded))["result"] == "no_reading"
        assert cause in last_fault(wearer)
    assert gateway.call("POST", "/ingest/chirpstack", b"\x0a\x24 protobuf", event="up").status_code == 400


def test_airrohr_posts_with_its_key_as_the_basic_password(stack, wearer):
    login = {"Authorization": "Basic " + base64.b64encode(f"anyone:{wearer.device.key}".encode()).decode()}
    for value in ("nan", "9.46"):
        message = airrohr(SDS_P1="20", SDS_P2=value, interval="145000")
        assert wearer.device.call("POST", "/ingest/airrohr", message, login).status_code == 202
    stack.settle(wearer.tenant.id)
    assert set(wearer.minutes(this_minute() - 120, this_minute() + 60).values()) == {9.46}
    assert "no PM2.5" in last_fault(wearer)


def raw(wearer, *columns):
    header, *rows = (line.split(",") for line in wearer.tenant.call("GET", "/export", data="raw").text.splitlines())
    return [tuple(row[header.index(name)] for name in columns) for row in rows]


def test_a_clock_that_stops_gives_way_to_the_networks(tenant, gateway):
    wearer = Wearer(tenant, external_id=EUI)
    # The second is the first again, sent twice by the device, and the last is delivered twice by the network.
    for minutes, pm25 in ((10, 1), (11, 1), (12, 2), (13, 1), (13, 1)):
        gateway.post("/ingest/tts", tts({"pm25": pm25, "timestamp": T0}, sent=iso(T0 + 60 * minutes)))
    assert [(time[11:16], pm25) for time, pm25 in raw(wearer, "time", "pm25")] == [
        ("00:00", "1"),
        ("00:12", "2"),
        ("00:13", "1"),
    ]
    assert "clock" in last_fault(wearer)


def test_humidity_from_an_uplink_of_its_own_serves_the_next_readings(tenant, gateway):
    wearer = Wearer(tenant, external_id=EUI)
    uplinks = [
        (0, {"humidity": 90, "hpa": 999}),
        (10, {"PM25": 1}),
        (20, {"humidity": 80}),
        (600, {"PM25": 2}),
        (9000, {"PM25": 3}),
    ]
    results = [gateway.post("/ingest/tts", tts(values, sent=iso(T0 + at)))["result"] for at, values in uplinks]
    assert results == ["no_reading", "stored", "remembered", "stored", "stored"]
    assert (raw(wearer, "pm25", "rh"), last_fault(wearer)) == ([("1", "90"), ("2", "80"), ("3", "")], None)
