import json
from base64 import urlsafe_b64decode

from py_vapid import Vapid

from tests.support.client import Wearer, eventually, steady, this_minute
from tests.support.push import subscribed


def subscriptions(wearer):
    return [item["id"] for item in wearer.get("push-subscriptions")["items"]]


def test_a_push_service_receives_a_warning_and_an_all_clear_that_only_the_browser_can_read(wearer):
    start = this_minute() - 15 * 60
    with subscribed(wearer) as browser:
        wearer.send(steady(start, 5, 62.5))
        [warning] = browser.messages(1)
        [alert] = wearer.get("alerts")["items"]
        body = "It has reached 62.5 µg/m³. Your alert level is 35 µg/m³."
        assert warning == {"title": "PM2.5 is high", "body": body, "tag": alert["id"], "alert": alert}

        [request] = browser.service.received
        authorization = request.headers["authorization"]
        assert Vapid.verify(authorization)
        assert authorization.endswith(f"k={browser.phone.get('/push/key')['public_key']}")
        claims = json.loads(urlsafe_b64decode(authorization.split(".")[1] + "=="))
        assert claims["aud"] == browser.service.url.removesuffix("/hook")
        assert (request.headers["content-encoding"], request.headers["ttl"]) == ("aes128gcm", "3600")

        wearer.send(steady(start + 300, 11, 5))
        all_clear = browser.messages(2)[1]
        assert (all_clear["title"], all_clear["tag"]) == ("PM2.5 is back down", alert["id"])


def test_a_phone_is_not_warned_of_what_is_over(stack, wearer):
    start = this_minute() - 15 * 60
    with subscribed(wearer):
        wearer.send(steady(start, 5, 80) + steady(start + 300, 11, 5))
        assert len(wearer.get("alerts")["items"]) == 1
        assert not stack.sql("SELECT FROM deliveries WHERE tenant_id = $1", wearer.tenant.id)


def test_a_warning_is_not_retried_after_its_all_clear(stack, wearer):
    start = this_minute() - 15 * 60
    with subscribed(wearer) as browser:
        browser.service.statuses += [503] * 2
        wearer.send(steady(start, 5, 80))
        browser.messages(1)
        wearer.send(steady(start + 300, 11, 5))

        def superseded():
            due = "UPDATE deliveries SET due_at = now() WHERE tenant_id = $1 AND response_status = 503 AND status = $2"
            stack.sql(f"{due} AND event = 'alert.opened'", wearer.tenant.id, "pending")
            assert stack.sql("SELECT FROM deliveries WHERE tenant_id = $1 AND error = 'superseded'", wearer.tenant.id)

        eventually(superseded)


def test_a_subscription_that_is_gone_is_dropped(wearer):
    with subscribed(wearer) as expired, subscribed(wearer) as unknown, subscribed(wearer) as working:
        expired.service.statuses.append(410)
        unknown.service.statuses.append(404)
        wearer.send(steady(this_minute() - 300, 6, 80))

        def dropped():
            assert subscriptions(wearer) == [working.id]

        eventually(dropped)


def test_a_subscription_is_made_once_and_ends_with_its_key_or_on_request(wearer):
    path, other = f"/users/{wearer.id}/push-subscriptions", Wearer(wearer.tenant)
    with subscribed(wearer) as first, subscribed(wearer) as second:
        assert first.phone.post(path, first.subscription)["id"] == first.id
        assert other.phone().call("DELETE", f"/users/{other.id}/push-subscriptions/{first.id}").status_code == 404
        off_curve = first.subscription | {"keys": first.subscription["keys"] | {"p256dh": "B" * 87}}
        assert first.phone.call("POST", path, off_curve).status_code == 422
        first.phone.delete("/me")
        assert subscriptions(wearer) == [second.id]
        second.phone.delete(f"{path}/{second.id}")
        assert subscriptions(wearer) == []
