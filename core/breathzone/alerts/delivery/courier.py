"""Make one attempt at one message, in bounded time."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from math import ceil

import aiohttp
import structlog
from yarl import URL

from breathzone.alerts.delivery.addresses import PrivateAddress, public_socket
from breathzone.alerts.delivery.attempts import Attempt, Result
from breathzone.alerts.delivery.push import Pusher, encrypt
from breathzone.alerts.delivery.webhooks import signed_headers
from breathzone.kit.times import now

# The least that Standard Webhooks recommends.
TIMEOUT_S = 15
# Apple names the cause of a refusal. Any other text could quote the address.
_REFUSAL = re.compile(rb'"reason"\s*:\s*"([A-Za-z]{1,40})"')

log = structlog.get_logger()


@asynccontextmanager
async def open_session(*, allow_private: bool) -> AsyncIterator[aiohttp.ClientSession]:
    """Tenants share it, so it keeps no cookies. It takes no proxy from the environment, which would skip the guard."""
    connector = aiohttp.TCPConnector(limit=0, socket_factory=None if allow_private else public_socket)
    async with aiohttp.ClientSession(
        connector=connector,
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=TIMEOUT_S),
        headers={"User-Agent": "Breathzone"},
        auto_decompress=False,
    ) as session:
        yield session


@dataclass(frozen=True)
class Courier:
    session: aiohttp.ClientSession
    pusher: Pusher

    async def carry(self, attempt: Attempt) -> Result:
        """A failure is kept as one word, since a library's message quotes the URL."""
        if attempt.obsolete:
            return Result(attempt, None, attempt.obsolete)
        try:
            return await (self._push(attempt) if attempt.subscription_id else self._call_webhook(attempt))
        except TimeoutError:
            return Result(attempt, None, "timeout")
        except aiohttp.ClientError as error:
            return Result(attempt, None, _reason(error))
        except Exception as error:
            log.error("could not send a message", delivery_id=str(attempt.id), reason=type(error).__name__)
            return Result(attempt, None, "not_sent")

    async def _call_webhook(self, attempt: Attempt) -> Result:
        body = attempt.payload.encode()
        return await self._post(attempt, body, signed_headers(attempt.id, body, attempt.secrets, now()))

    async def _push(self, attempt: Attempt) -> Result:
        body = encrypt(attempt.payload.encode(), attempt.p256dh, attempt.auth)
        result = await self._post(attempt, body, self.pusher.headers(attempt.url, attempt.ttl_s, attempt.alert_id))
        if result.error == "BadWebPushTopic":  # Apple has refused topics that RFC 8030 allows.
            result = await self._post(attempt, body, self.pusher.headers(attempt.url, attempt.ttl_s, None))
        if not result.is_delivered:
            log.warning(
                "a push service refused a message",
                delivery_id=str(attempt.id),
                service=URL(attempt.url).host,
                status=result.response_status,
                reason=result.error,
            )
        return result

    async def _post(self, attempt: Attempt, body: bytes, headers: dict[str, str]) -> Result:
        url = URL(attempt.url, encoded=True)
        async with self.session.post(url, data=body, headers=headers, allow_redirects=False) as response:
            result = Result(attempt, response.status)
            if result.is_delivered:
                return result
            result = result._replace(asked_wait_s=seconds_asked(response.headers.get("Retry-After", "")))
            if not attempt.subscription_id:
                return result
            if result.is_gone:
                return result._replace(error="gone")
            named = _REFUSAL.search(await response.content.read(1024))
            return result._replace(error=named[1].decode() if named else "refused")


def seconds_asked(retry_after: str) -> int:
    """Read a `Retry-After`, which is seconds or a date. Anything else asks for nothing."""
    with suppress(ValueError):
        return max(0, int(retry_after))
    with suppress(ValueError, TypeError, OverflowError):
        return max(0, ceil((parsedate_to_datetime(retry_after) - now()).total_seconds()))
    return 0


def _reason(error: aiohttp.ClientError) -> str:
    if isinstance(error.__cause__, PrivateAddress):
        return "private_address"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "unknown_host"
    if isinstance(error, aiohttp.ClientSSLError):
        return "tls_failed"
    return "connection_failed" if isinstance(error, aiohttp.ClientConnectionError) else "bad_response"
