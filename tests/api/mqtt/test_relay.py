import asyncio
import json
from uuid import uuid4

import asyncpg
import pytest
from click.testing import CliRunner

from breathzone.kit.settings import settings
from breathzone_api.mqtt import connection
from breathzone_api.mqtt.subscriptions import Subscription
from breathzone_cli.mqtt import command
from tests.api.mqtt.broker import PASSWORD, Broker, subscriber
from tests.intake.senders.messages import SENT_S, chirpstack, tts
from tests.support.client import T0, Wearer, eventually, this_minute

STORED = "SELECT coalesce(sum(octet_length(rows)), 0) / 16 FROM blocks WHERE tenant_id = $1"
WRITTEN = f"SELECT ({STORED}) + count(*) FROM inbox WHERE tenant_id = $1"
LOCKED_OUT = "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%INSERT INTO inbox%'"


@pytest.fixture
def broker(tmp_path):
    started = Broker(tmp_path)
    started.start()
    yield started
    started.stop()


@pytest.fixture
def log(tmp_path):
    return tmp_path / "subscriber.log"


def subscription(broker, tenant, topic="study/+/readings", format="breathzone"):
    return {"url": broker.url, "topic": topic, "format": format, "tenant_id": tenant.id}


def wait_for_stored(stack, tenant, at_least, query=STORED):
    def stored():
        count = stack.sql(query, tenant.id)[0][0]
        assert count >= at_least
        return count

    return eventually(stored, 90)


def test_each_reading_counts_once_though_the_subscriber_is_killed_and_the_broker_restarts(stack, tenant, broker, log):
    wearer, ours = Wearer(tenant, external_id="badge"), [subscription(broker, tenant)]
    messages = [("study/BADGE/readings", {"time": T0 + 6 * n, "pm25": n}) for n in range(10_000)]
    with subscriber(stack, log, ours) as first:
        first.wait_for("subscribed")
        broker.publish(messages[:1000])
        first.process.kill()
    broker.publish(messages[1000:])
    with subscriber(stack, log, ours) as second:
        wait_for_stored(stack, tenant, 1500, WRITTEN)
        second.process.kill()
    stack.settle(tenant.id)
    assert wait_for_stored(stack, tenant, 0) < 10_000
    with subscriber(stack, log, ours) as third:
        third.wait_for("connected")
        broker.stop()
        broker.start()
        assert wait_for_stored(stack, tenant, 10_000) == 10_000
    assert wearer.minutes(T0, T0 + 60_000) == {T0 + 60 * minute: 10 * minute + 4.5 for minute in range(1000)}


def test_nothing_is_acknowledged_until_it_is_committed(stack, tenant, broker, log):
    wearer, ours = Wearer(tenant), [subscription(broker, tenant)]

    def blocked_writer(other_than=None):
        pids = [pid for (pid,) in stack.sql(LOCKED_OUT) if pid != other_than]
        assert pids
        return pids[0]

    async def fail_two_commits(running):
        locker = await asyncpg.connect(stack.database_url)
        await locker.execute("BEGIN; LOCK inbox IN SHARE MODE")
        try:
            broker.publish([(f"study/{wearer.device_id}/readings", {"time": T0, "pm25": 7})])
            first = await asyncio.to_thread(eventually, blocked_writer)
            await locker.execute("SELECT pg_terminate_backend($1)", first)
            retry = await asyncio.to_thread(eventually, lambda: blocked_writer(other_than=first))
            running.process.kill()
            await locker.execute("SELECT pg_terminate_backend($1, 5000)", retry)
        finally:
            await locker.close()

    with subscriber(stack, log, ours) as running:
        running.wait_for("subscribed")
        asyncio.run(fail_two_commits(running))
    stack.settle(tenant.id)
    assert wait_for_stored(stack, tenant, 0) == 0
    with subscriber(stack, log, ours):
        assert wait_for_stored(stack, tenant, 1) == 1


def test_every_format_reaches_its_own_tenant_and_bad_messages_block_nothing(stack, tenant, outsider, broker, log):
    lora, fixed = Wearer(tenant, external_id="70B3D57ED0000001"), Wearer(tenant, external_id="ab12")
    namesake = Wearer(outsider, external_id="70B3D57ED0000001")
    secure = {"url": f"mqtts://127.0.0.1:{broker.tls_port}", "username": "reader", "password": PASSWORD}
    subscriptions = [
        subscription(broker, tenant, "v3/+/devices/+/up", "tts") | secure | {"ca_file": str(broker.certificate)},
        subscription(broker, tenant, "airgradient/readings/+", "airgradient"),
        subscription(broker, outsider, "application/#", "chirpstack"),
        subscription(broker, outsider, "v3/#", "tts") | secure,
    ]
    broker.publish([("airgradient/readings/ab12", {"pm02": 999})], retain=True)
    with subscriber(stack, log, subscriptions) as running:
        running.wait_for("subscribed", 3)
        assert "certificate" in running.wait_for("could not reach the broker")[0]["reason"]
        bad = [("v3/app/devices/one/up", body) for body in [b"{", b"\xff", b"[" * 5000] * 10]
        good = [
            ("v3/app/devices/one/up", tts({"pm2_5": 11})),
            ("application/1/device/1/event/up", chirpstack({"pm2_5": 22})),
            ("airgradient/readings/ab12", {"pm02": 33, "pm02Compensated": 20, "serialno": "70B3D57ED0000001"}),
        ]
        broker.publish(bad + good)
        wait_for_stored(stack, tenant, 2)
        wait_for_stored(stack, outsider, 1)
    minute = int(SENT_S) // 60 * 60
    assert (lora.minutes(minute, minute + 60), namesake.minutes(minute, minute + 60)) == ({minute: 11}, {minute: 22})
    assert list(fixed.minutes(this_minute() - 120, this_minute() + 60).values()) == [33]
    counts = {event["topic"]: event for event in running.events("messages since the start")}["v3/+/devices/+/up"]
    assert (running.process.returncode, counts["unreadable"], counts["stored"]) == (0, 30, 1)


def test_a_wrong_setting_is_named_without_showing_the_password(stack):
    wrong = [{"url": "http://me:secret@broker", "topic": "a/#/b", "format": "tts"}]
    variables = stack.environment | {"BREATHZONE_MQTT_SUBSCRIPTIONS": json.dumps(wrong)}
    result = CliRunner().invoke(command, env=variables)
    settings.cache_clear()
    assert result.exit_code == 1 and "secret" not in result.output
    assert all(f"0.{name}" in result.output for name in ("url", "topic", "tenant_id"))


def test_common_firmware_needs_no_settings(stack, tenant, broker, log):
    names = ("tasmota", "zigbee", "esphome", "plain")
    wearers = {name: Wearer(tenant, external_id=name) for name in names}
    subscriptions = [
        subscription(broker, tenant, "tele/+/SENSOR", "tasmota"),
        subscription(broker, tenant, "zigbee2mqtt/+", "zigbee2mqtt"),
        subscription(broker, tenant, "+/sensor/+/state", "esphome"),
        subscription(broker, tenant, "study/+/readings"),
    ]
    climate = {"Time": "2020-01-01T09:00:00", "BME280": {"Temperature": 68, "Humidity": 45}, "TempUnit": "F"}
    messages = [("esphome/sensor/room_humidity/state", b"45"), ("esphome/sensor/room_temperature/state", b"20.0")]
    rivals = ("outdoor_pm2_5", "pm_2_5_std", "pm_2_5_1h_average", "pm_2_5_corrected", "outdoor_humidity")
    for pm25 in range(5):
        messages += [
            ("tele/tasmota/SENSOR", climate | {"PMS5003": {"CF2.5": 99, "PM2.5": pm25, "PB2.5": 99}}),
            ("zigbee2mqtt/zigbee", {"pm25": pm25, "humidity": 45, "temperature": 20, "linkquality": 90}),
            ("esphome/sensor/particulate_matter__2_5_m_concentration/state", str(pm25).encode()),
            *[(f"esphome/sensor/{name}/state", b"99") for name in rivals],
            ("esphome/sensor/wifi_signal/state", b"-60"),
            ("study/plain/readings", {"timestamp": T0 + pm25, "pm2_5": pm25, "humidity": 45, "temp_c": 20}),
        ]
    broker.publish([("esphome/sensor/pm2_5/state", b"999")], retain=True)
    with subscriber(stack, log, subscriptions) as running:
        running.wait_for("subscribed", 4)
        broker.publish(messages)
        wait_for_stored(stack, tenant, 20)
    for wearer in wearers.values():
        rows = tenant.call("GET", f"/users/{wearer.id}/export", data="raw").text.splitlines()[1:]
        assert [row.split(",")[3:6] for row in rows] == [[str(pm25), "45", "20"] for pm25 in range(5)]
        assert tenant.get(f"/devices/{wearer.device_id}")["last_fault"] is None


def test_a_second_choice_is_taken_where_it_was_asked_for_or_is_the_nodes_own_name():
    def yields(node, name, field_map=None, topic="+/sensor/+/state"):
        wanted = Subscription(url="mqtt://127.0.0.1", topic=topic, format="esphome", tenant_id=uuid4())
        return wanted.yields_to_another(name, f"{node}/sensor/{name}/state", field_map or {})

    assert yields("hall", "outdoor_pm2_5") and yields("hall", "pm25", {"pm25": "outdoor_pm2_5"})
    assert not yields("hall", "outdoor_pm2_5", {"pm25": "outdoor_pm2_5"})
    assert not yields("hall", "outdoor_pm2_5", topic="+/sensor/outdoor_pm2_5/state")
    assert not yields("outdoor-air", "outdoor_air_pm2_5")


def test_a_frozen_timestamp_loses_no_message(stack, tenant, broker, log):
    wearer = Wearer(tenant)
    with subscriber(stack, log, [subscription(broker, tenant)]) as running:
        running.wait_for("subscribed")
        broker.publish([(f"study/{wearer.device_id}/readings", {"timestamp": T0, "pm25": pm25}) for pm25 in (1, 2)])
        assert wait_for_stored(stack, tenant, 2) == 2


def test_large_messages_wait_at_the_broker_once_the_byte_budget_is_used(broker, monkeypatch):
    # Each message counts as 11, so there is room for two.
    monkeypatch.setattr(connection, "MAX_HELD_MESSAGES", 25)
    wanted = Subscription(url=broker.url, topic="big", format="breathzone", tenant_id=uuid4())

    async def take(link, count):
        taken = []
        while len(taken) < count:
            taken += await asyncio.wait_for(link.next_batch(), 30)
        return taken

    async def read():
        link = connection.BrokerConnection(wanted)
        try:
            link.acknowledge(await take(link, 1))
            await asyncio.to_thread(broker.publish, [("big", bytes(10 * connection.USUAL_MESSAGE_BYTES))] * 4)
            held = await take(link, 2)
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(link.next_batch(), 0.3)
            link.acknowledge(held)
            assert (len(held), len(await take(link, 2))) == (2, 2)
        finally:
            link.close()

    broker.publish([("big", b"This comes once the subscription stands.")], retain=True)
    asyncio.run(read())
