import json

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from breathzone.alerts.delivery.attempts import RETRY_AFTER_S, WEBHOOK_LANE_WIDTH
from breathzone.alerts.delivery.outbox import prune
from tests.support.client import eventually, steady, this_minute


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


def test_an_episode_long_over_is_kept_and_not_sent(listen, wearer):
    receiver, start = listen(wearer.tenant), this_minute() - 55 * 60
    wearer.send(steady(start, 10, 50) + steady(start + 600, 46, 5))
    assert [alert["outcome"] for alert in wearer.get("alerts")["items"]] == ["cleared"]
    assert wearer.tenant.get(f"{receiver.path}/deliveries")["items"] == []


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
