import json
from datetime import timedelta
from email.utils import format_datetime

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from breathzone.alerts.delivery.attempts import RETRY_AFTER_S, WEBHOOK_LANE_WIDTH
from breathzone.alerts.delivery.courier import seconds_asked
from breathzone.alerts.delivery.outbox import prune
from breathzone.kit.times import now
from tests.support.client import Wearer, eventually, steady, this_minute, unix


def verified(request, secret):
    return Webhook(secret).verify(request.body, request.headers)


def deliveries_once(tenant, receiver, **expected):
    """Wait until the newest delivery has these values."""

    def check():
        items = tenant.get(f"{receiver.path}/deliveries")["items"]
        assert items
        assert expected.items() <= items[0].items(), items
        return items

    return eventually(check)


def raise_alert(wearer):
    wearer.send(steady(this_minute() - 300, 6, 50))


def test_an_episode_is_three_signed_messages_in_order(listen, wearer, outsider):
    receiver, others = listen(wearer.tenant), [listen(outsider), listen(wearer.tenant, kinds=["device_silent"])]
    start = this_minute() - 25 * 60
    for offset, count, pm25 in [(0, 5, 50), (5, 3, 60), (8, 5, 150), (13, 12, 5)]:
        wearer.send(steady(start + offset * 60, count, pm25))
    messages = [verified(request, receiver.webhook["secret"]) for request in receiver.wait_for(3)]
    assert [message["type"] for message in messages] == ["alert.opened", "alert.escalated", "alert.closed"]
    assert [messages[-1]["data"]] == wearer.get("alerts")["items"]
    listed = deliveries_once(wearer.tenant, receiver, status="delivered")
    assert [item["id"] for item in reversed(listed)] == [request.headers["webhook-id"] for request in receiver.received]
    assert [other.received for other in others] == [[], []]


def test_a_secret_is_shown_once_and_overlaps_with_the_next(stack, listen, tenant):
    receiver = listen(tenant)
    old, new = receiver.webhook["secret"], tenant.post(f"{receiver.path}/rotate")["secret"]
    assert "secret" not in json.dumps([tenant.get(receiver.path), tenant.get("/webhooks")])
    tenant.post(f"{receiver.path}/ping")
    [request] = receiver.wait_for(1)
    assert verified(request, old)["type"] == verified(request, new)["type"] == "ping"

    stack.sql("UPDATE webhooks SET rotated_at = now() - interval '25 hours' WHERE tenant_id = $1", tenant.id)
    tenant.post(f"{receiver.path}/ping")
    request = receiver.wait_for(2)[1]
    assert verified(request, new)["type"] == "ping"
    with pytest.raises(WebhookVerificationError):
        verified(request, old)


def test_failures_are_retried_under_one_id_without_following_redirects_and_then_given_up(stack, listen, wearer):
    tenant, receiver = wearer.tenant, listen(wearer.tenant)
    receiver.statuses += [307, 500]
    raise_alert(wearer)
    deliveries_once(tenant, receiver, status="pending", response_status=307)
    last = "UPDATE deliveries SET due_at = now(), attempts = $2 WHERE tenant_id = $1"
    stack.sql(last, tenant.id, len(RETRY_AFTER_S))
    deliveries_once(tenant, receiver, status="failed", response_status=500, due_at=None)
    assert len({(request.path, request.headers["webhook-id"], request.body) for request in receiver.wait_for(2)}) == 1


def test_an_endpoint_that_is_gone_is_disabled_until_its_owner_says_otherwise(listen, wearer):
    tenant, receiver = wearer.tenant, listen(wearer.tenant)
    receiver.statuses.append(410)
    raise_alert(wearer)
    deliveries_once(tenant, receiver, status="failed", response_status=410)
    assert tenant.get(receiver.path)["enabled"] is False
    assert tenant.get("/audit")["items"][0]["action"] == "webhook.disabled"
    tenant.patch(receiver.path, {"enabled": True})
    tenant.post(f"{receiver.path}/ping")
    deliveries_once(tenant, receiver, status="delivered")


def test_an_endpoint_is_left_alone_for_as_long_as_it_asks(listen, wearer):
    tenant, busy, other = wearer.tenant, listen(wearer.tenant), listen(wearer.tenant)
    busy.statuses.append((429, {"Retry-After": "600"}, ""))
    raise_alert(wearer)
    [delivery] = deliveries_once(tenant, busy, response_status=429)
    assert unix(delivery["due_at"]) - unix(delivery["created_at"]) >= 600
    for receiver in (busy, other):
        tenant.post(f"{receiver.path}/ping")
    deliveries_once(tenant, other, event="ping", status="delivered")
    deliveries_once(tenant, busy, event="ping", attempts=0)
    tenant.patch(busy.path, {"enabled": True})
    deliveries_once(tenant, busy, event="ping", status="delivered")


def test_retry_after_is_seconds_or_a_date():
    assert 110 < seconds_asked(format_datetime(now() + timedelta(minutes=2), usegmt=True)) <= 120
    texts = ["30", "", "-5", "soon", "1.5", "Sun, 06 Nov 1994 08:49:37 GMT", "Sun, 06 Nov 2994 08:49:37"]
    assert list(map(seconds_asked, texts)) == [30, 0, 0, 0, 0, 0, 0]


def test_a_group_narrows_a_webhook_and_deleting_the_group_never_widens_it(listen, tenant, outsider):
    member, stranger, later = Wearer(tenant), Wearer(tenant), Wearer(tenant)
    group = tenant.post("/groups", {"name": "Welders"})["id"]
    for wearer in (member, later):
        tenant.put(f"/groups/{group}/members/{wearer.id}", None)
    receiver = listen(tenant, group_id=group)
    assert outsider.call("POST", "/webhooks", {"url": receiver.url, "group_id": group}).status_code == 404
    raise_alert(stranger)
    raise_alert(member)
    tenant.delete(f"/groups/{group}")
    raise_alert(later)
    told = [item["alert_id"] for item in tenant.get(f"{receiver.path}/deliveries")["items"]]
    assert set(told) == {alert["id"] for alert in member.get("alerts")["items"]} != set()


def test_an_endpoint_that_hangs_delays_nobody(listen, wearer, outsider):
    hanging, prompt = listen(outsider), listen(wearer.tenant)
    hanging.answering.clear()
    for _ in range(WEBHOOK_LANE_WIDTH + 4):
        outsider.post(f"{hanging.path}/ping")
    hanging.wait_for(WEBHOOK_LANE_WIDTH)
    raise_alert(wearer)
    prompt.wait_for(1)
    assert {item["status"] for item in outsider.get(f"{hanging.path}/deliveries")["items"]} == {"pending"}
    assert len(hanging.received) == WEBHOOK_LANE_WIDTH
    hanging.answering.set()
    hanging.wait_for(WEBHOOK_LANE_WIDTH + 4)


def test_changes_are_audited_and_no_log_holds_the_url_or_the_secret(stack, listen, wearer, outsider):
    tenant, receiver = wearer.tenant, listen(wearer.tenant)
    receiver.statuses.append(500)
    tenant.post(f"{receiver.path}/ping")
    deliveries_once(tenant, receiver, status="failed")
    assert outsider.call("GET", f"{receiver.path}/deliveries").status_code == 404
    tenant.post(f"{receiver.path}/rotate")
    tenant.patch(receiver.path, {"enabled": False})
    raise_alert(wearer)
    assert len(tenant.get(f"{receiver.path}/deliveries")["items"]) == 1
    tenant.delete(receiver.path)

    audit = stack.sql("SELECT action, details FROM audit_events WHERE tenant_id = $1 ORDER BY id", tenant.id)
    actions = [row["action"] for row in audit if row["action"].startswith("webhook.")]
    assert actions == ["webhook.created", "webhook.rotated", "webhook.updated", "webhook.deleted"]
    written = str([row["details"] for row in audit]) + "".join(
        log.read_text(errors="replace") for log in (stack.data_dir / "logs").iterdir()
    )
    assert "t0ps3cret" not in written
    assert receiver.webhook["secret"] not in written


def test_deliveries_go_with_age_and_with_their_wearer(stack, with_database, listen, wearer):
    tenant, receiver = wearer.tenant, listen(wearer.tenant)
    old, fresh = (tenant.post(f"{receiver.path}/ping")["id"] for _ in range(2))
    raise_alert(wearer)
    receiver.wait_for(3)
    stack.sql(
        "UPDATE deliveries SET created_at = now() - interval '8 days' WHERE (tenant_id, id) = ($1, $2)", tenant.id, old
    )
    with_database(prune)
    tenant.finish(tenant.delete(f"/users/{wearer.id}"))
    assert [item["id"] for item in tenant.get(f"{receiver.path}/deliveries")["items"]] == [fresh]


@pytest.mark.parametrize(
    "url", ["ftp://localhost/x", "localhost", "http://me:pw@localhost/", "http://localhost/" + "é" * 900]
)
def test_an_unusable_url_is_refused(tenant, url):
    response = tenant.call("POST", "/webhooks", {"url": url})
    assert response.status_code == 422
    assert "url" in response.text
