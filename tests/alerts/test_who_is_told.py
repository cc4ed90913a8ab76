import json

from tests.support.client import DAY, HOUR, Wearer, steady
from tests.support.push import subscribed
from tests.support.receiver import Receiver

_SENT = "SELECT event, payload FROM deliveries WHERE tenant_id = $1 AND (webhook_id IS NULL) = $2 ORDER BY id"


def pushes(wearer):
    return [json.loads(row["payload"]) for row in wearer.tenant.stack.sql(_SENT, wearer.tenant.id, True)]


def hooks(tenant):
    """Return each message's event and alert."""
    return [(row["event"], json.loads(row["payload"])["data"]) for row in tenant.stack.sql(_SENT, tenant.id, False)]


def spell(start, minutes, pm25):
    return steady(start, minutes, pm25) + steady(start + minutes * 60, 30, 5)


def test_a_docked_shift_goes_to_webhooks_marked_late_and_to_the_phone_as_one_message(tenant, ago):
    wearer = Wearer(tenant, {"limits": [{"hours": 1, "pm25": 250}]})
    with Receiver() as receiver, subscribed(wearer) as browser:
        tenant.post("/webhooks", {"url": receiver.url})
        wearer.send(spell(ago(0) - 3 * DAY, 10, 90))
        assert pushes(wearer) == []
        wearer.send(spell(ago(600), 10, 90) + spell(ago(400), 120, 600) + steady(ago(250), 60, 5))
        [message] = browser.messages(1)
        assert pushes(wearer) == [message]
    assert message["title"] == "Your latest upload shows high PM2.5"
    assert message["body"] == (
        "Earlier it was high 2 times, for 2 h 10 min in all, with a peak of 600 µg/m³. Your 1-hour limit was exceeded."
    )
    assert [(event, alert["late"]) for event, alert in hooks(tenant)] == [
        ("alert.opened", True),
        ("alert.closed", True),
    ] * 4


def test_an_upload_in_parts_is_summed_up_whole(wearer, ago):
    with subscribed(wearer):
        wearer.send(spell(ago(600), 10, 90))
        wearer.send(spell(ago(300), 5, 50))
        assert pushes(wearer)[-1]["body"] == "Earlier it was high 2 times, for 15 min in all, with a peak of 90 µg/m³."


def test_an_old_import_records_and_sends_nothing(wearer, ago):
    with Receiver() as receiver, subscribed(wearer):
        wearer.tenant.post("/webhooks", {"url": receiver.url})
        wearer.send([each for day in range(8, 30) for each in spell(ago(0) - day * DAY, 120, 600)])
        assert wearer.get("alerts")["items"] == pushes(wearer) == hooks(wearer.tenant) == []


def test_a_correction_to_a_closed_episode_reaches_webhooks(tenant, wearer, ago):
    wearer.send(spell(ago(0) - 5 * HOUR, 10, 90))
    with Receiver() as receiver:
        tenant.post("/webhooks", {"url": receiver.url})
        tenant.finish(tenant.post(f"/devices/{wearer.device_id}/calibrations", {"calibration": {"slope": 0.5}})["job"])
    assert [(event, alert["peak"]) for event, alert in hooks(tenant)] == [("alert.corrected", 45)]


def test_a_wearers_own_level_quietens_their_phone_and_nothing_else(tenant, wearer, ago):
    with Receiver() as receiver, subscribed(wearer) as browser:
        tenant.post("/webhooks", {"url": receiver.url})
        browser.phone.patch(f"/users/{wearer.id}", {"alert_pm25": 80})
        wearer.send(steady(ago(10), 5, 50))
        assert [(event, alert["threshold"]) for event, alert in hooks(tenant)] == [("alert.opened", 35)]
        assert pushes(wearer) == []
        wearer.send(steady(ago(5), 3, 90))
        wearer.send(steady(ago(2), 2, 95))
        assert [push["body"] for push in pushes(wearer)] == ["It has reached 90 µg/m³. Your alert level is 80 µg/m³."]


def test_a_blinded_wearer_is_told_no_level_and_a_groups_webhook_hears_only_of_its_members(tenant, ago):
    group = tenant.post("/groups", {"name": "Arm A"})["id"]
    member, other = Wearer(tenant, {"group_ids": [group]}), Wearer(tenant)
    with Receiver() as receiver, subscribed(member):
        tenant.patch(f"/groups/{group}", {"blinded": True})
        tenant.post("/webhooks", {"url": receiver.url, "group_id": group, "kinds": ["high_now"]})
        for wearer in (member, other):
            wearer.send(spell(ago(300), 10, 90) + steady(ago(5), 6, 50))
        assert pushes(member) == []
    assert [alert["user_id"] for _, alert in hooks(tenant)] == [member.id] * 3
