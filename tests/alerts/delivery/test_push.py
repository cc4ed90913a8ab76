from tests.support.client import Wearer, eventually, steady, this_minute
from tests.support.push import refusal, subscribed


def send_test(wearer, browser):
    return browser.phone.post(f"/users/{wearer.id}/push-subscriptions/{browser.id}/test")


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

        wearer.send(steady(start + 300, 11, 5))
        all_clear = browser.messages(2)[1]
        assert (all_clear["title"], all_clear["tag"]) == ("PM2.5 is back down", alert["id"])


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
        expired.phone.delete("/me")
        again = wearer.phone().call("POST", f"/users/{wearer.id}/push-subscriptions", expired.subscription)
        assert (again.status_code, again.json()["code"]) == (409, "subscription_gone")


def test_a_test_reports_what_the_push_service_said_and_a_refusal_is_listed_and_logged(stack, wearer, outsider):
    with subscribed(wearer) as browser:
        browser.service.statuses += [refusal(403, "BadJwtToken"), 201, 410]
        assert send_test(wearer, browser) == {"delivered": False, "response_status": 403, "error": "BadJwtToken"}
        [listed] = wearer.get("push-subscriptions")["items"]
        assert (listed["last_status"], listed["last_error"]) == (403, "BadJwtToken")
        [refused] = wearer.tenant.get("/push/refusals")["items"]
        assert (refused["user_id"], refused["error"]) == (wearer.id, "BadJwtToken")
        assert outsider.get("/push/refusals")["items"] == []
        [line] = [line for line in (stack.data_dir / "logs/fold.log").read_text().splitlines() if refused["id"] in line]
        assert "BadJwtToken" in line
        assert "/hook" not in line

        assert send_test(wearer, browser) == {"delivered": True, "response_status": 201, "error": None}
        assert browser.messages(2)[1]["tag"] == "test"
        assert wearer.get("push-subscriptions")["items"][0]["last_error"] is None
        assert [send_test(wearer, browser)["error"] for _ in range(2)] == ["gone", "gone"]
        assert len(browser.service.received) == 3


def test_a_retry_has_only_what_is_left_of_its_hour_and_drops_a_topic_that_was_refused(stack, wearer):
    with subscribed(wearer) as browser:
        browser.service.statuses += [(503, {"Retry-After": "900"}, ""), refusal(400, "BadWebPushTopic")]
        wearer.send(steady(this_minute() - 300, 6, 80))

        def retried():
            assert stack.sql(
                "UPDATE deliveries SET due_at = now(), created_at = now() - interval '50 minutes' "
                "WHERE tenant_id = $1 AND due_at > now() + interval '10 minutes' RETURNING id",
                wearer.tenant.id,
            )

        eventually(retried)
        first, second, third = [request.headers for request in browser.service.wait_for(3)]
        assert 3500 < int(first["ttl"]) <= 3600
        assert 500 < int(second["ttl"]) <= 600
        assert ("topic" in second, "topic" in third) == (True, False)


def test_a_subscription_moves_to_the_key_of_a_phone_that_is_paired_again(wearer):
    with subscribed(wearer) as browser:
        earlier, browser.phone = browser.phone, wearer.phone()
        assert browser.phone.post(f"/users/{wearer.id}/push-subscriptions", browser.subscription)["id"] == browser.id
        earlier.delete("/me")
        assert send_test(wearer, browser)["delivered"]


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


def test_nothing_is_pushed_once_the_key_that_subscribed_has_expired(stack, wearer):
    with subscribed(wearer) as expired, subscribed(wearer) as working:
        stack.sql("UPDATE keys SET expires_at = now() WHERE id = $1", expired.phone.get("/me")["id"])
        wearer.send(steady(this_minute() - 300, 6, 80))
        working.messages(1)
        assert not stack.sql("SELECT FROM deliveries WHERE push_subscription_id = $1", expired.id)
