"""Keep tenants from making the service call addresses that only the service can reach."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network

from aiohttp import AddrInfoType
from yarl import URL

from breathzone.kit.errors import Invalid

LOOKUP_TIMEOUT_S = 2

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Python counts these as global, some only before 3.11.10. The last is Azure's host agent.
_NOT_PUBLIC = [ip_network(block) for block in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "168.63.129.16/32")]


class PrivateAddress(OSError):
    """An `OSError`, so that a connection goes on to the host's other addresses."""


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            return is_public(str(ip_address(address.packed[-4:])))
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in block for block in _NOT_PUBLIC)


def public_socket(resolved: AddrInfoType) -> socket.socket:
    """Judge the very address that is about to be connected to, so that a changed DNS answer gains nothing."""
    family, kind, protocol, _, address = resolved
    if not is_public(address[0]):
        raise PrivateAddress
    return socket.socket(family, kind, protocol)


async def check_destination(url: str, *, allow_private: bool) -> None:
    """Refuse at registration what could never be sent. A name that does not resolve yet is judged when it does."""
    if allow_private:
        return
    parsed = URL(url)
    if not all(map(is_public, await _addresses_of(parsed.raw_host or ""))):
        raise Invalid(
            "The URL leads to a private, loopback or link-local address. "
            "The operator can allow those with BREATHZONE_ALLOW_PRIVATE_WEBHOOKS.",
            code="private_address",
        )
    if parsed.scheme != "https":
        raise Invalid("The URL must begin with https://, because alerts are health data.", code="insecure_url")


async def _addresses_of(host: str) -> list[str]:
    if f".{host.rstrip('.')}".endswith(".localhost"):
        return ["127.0.0.1"]
    with suppress(ValueError):
        return [str(ip_address(host))]
    try:
        found = await asyncio.wait_for(asyncio.get_running_loop().getaddrinfo(host, None), LOOKUP_TIMEOUT_S)
    except (OSError, UnicodeError):
        return []
    return [str(entry[4][0]) for entry in found]
