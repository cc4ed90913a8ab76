"""Only servers of the test's own are ever called. Every other address is just text."""

import asyncio
from ipaddress import IPv4Address, IPv6Address
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from breathzone.alerts.delivery import addresses, courier
from breathzone.alerts.delivery.addresses import check_destination, is_public
from breathzone.alerts.delivery.attempts import Attempt
from breathzone.alerts.delivery.schemas import WebhookCreate
from breathzone.kit.errors import Invalid
from tests.support.receiver import Receiver

PRIVATE_V4 = [
    *("0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24"),
    *("192.168.0.0/16", "198.18.0.0/15", "224.0.0.0/4", "240.0.0.0/4"),
]
PRIVATE_V6 = ["::/96", "64:ff9b:1::/48", "2001::/32", "2001:db8::/32", "fc00::/7", "fe80::/10", "fec0::/10", "ff00::/8"]


def within(blocks):
    return st.sampled_from(blocks).flatmap(lambda block: st.ip_addresses(network=block))


@given(within(PRIVATE_V4))
def test_a_private_address_is_refused_however_ipv6_wraps_it(address: IPv4Address):
    six_to_four = IPv6Address(0x2002 << 112 | int(address) << 80 | 1)
    forms = [str(address), f"::ffff:{address}", f"::{address}", f"64:ff9b::{address}", str(six_to_four)]
    assert not any(map(is_public, forms))


@given(within(PRIVATE_V6))
def test_private_ipv6_is_refused(address):
    assert not is_public(str(address))


def test_public_addresses_pass():
    assert all(map(is_public, ["93.184.215.14", "172.32.0.1", "2606:2800:21f::1", "64:ff9b::93.184.215.14"]))


@pytest.mark.parametrize(
    "host",
    ["127.0.0.1", "localhost", "LOCALHOST.", "app.localhost", "[::1]", "[::ffff:127.0.0.1]", "2130706433", "0x7f.1"],
)
def test_loopback_is_refused_at_registration_however_it_is_spelt(host):
    with pytest.raises(Invalid) as refusal:
        asyncio.run(check_destination(WebhookCreate(url=f"https://{host}/hook").url, allow_private=False))
    assert refusal.value.code == "private_address"


def carry(url, *, allow_private):
    attempt = Attempt(*[uuid4()] * 3, None, uuid4(), "ping", "{}", 1, url, ["whsec_c2VjcmV0"], b"", b"", 0, None)

    async def run():
        async with courier.open_session(allow_private=allow_private) as session:
            return await courier.Courier(session, None).carry(attempt)

    return asyncio.run(run())[1:3]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_the_resolved_address_is_judged_again_when_connecting(host):
    with Receiver() as receiver:
        assert carry(receiver.url.replace("127.0.0.1", host), allow_private=False) == (None, "private_address")
        assert receiver.received == []
        assert carry(receiver.url, allow_private=True) == (204, None)


def test_an_attempt_ends_in_time(monkeypatch):
    monkeypatch.setattr(courier, "TIMEOUT_S", 0.1)
    with Receiver() as receiver:
        receiver.answering.clear()
        assert carry(receiver.url, allow_private=True) == (None, "timeout")


def test_plain_http_is_refused_even_where_the_address_passes(monkeypatch):
    monkeypatch.setattr(addresses, "is_public", lambda _: True)
    asyncio.run(check_destination("https://127.0.0.1/hook", allow_private=False))
    with pytest.raises(Invalid) as refusal:
        asyncio.run(check_destination("http://127.0.0.1/hook", allow_private=False))
    assert refusal.value.code == "insecure_url"
