"""Make one attempt at one message, in bounded time."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import aiohttp
import structlog
from yarl import URL

from breathzone.alerts.delivery.addresses import PrivateAddress, public_socket
from breathzone.alerts.delivery.attempts import Attempt, Result
from breathzone.alerts.delivery.push import Pusher, encrypt
from breathzone.alerts.delivery.webhooks import signed_headers
from breathzone.kit.times import now

TIMEOUT_S = 10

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
    """`contact` tells push services who runs this service."""

    session: aiohttp.ClientSession
    pusher: Pusher
    contact: str

    async def carry(self, attempt: Attempt) -> Result:
        """Only the status is read. A failure is kept as one word, since a library's message quotes the URL."""
        if attempt.obsolete:
            return Result(attempt, None, attempt.obsolete)
        try:
            body, headers = self._sealed(attempt)
            url = URL(attempt.url, encoded=True)
            async with self.session.post(url, data=body, headers=headers, allow_redirects=False) as response:
                return Result(attempt, response.status)
        except TimeoutError:
            return Result(attempt, None, "timeout")
        except aiohttp.ClientError as error:
            return Result(attempt, None, _reason(error))
        except Exception as error:
            log.error("could not send a message", delivery_id=str(attempt.id), reason=type(error).__name__)
            return Result(attempt, None, "not_sent")

    def _sealed(self, attempt: Attempt) -> tuple[bytes, dict[str, str]]:
        body = attempt.payload.encode()
        if attempt.subscription_id:
            headers = self.pusher.headers(attempt.url, attempt.alert_id, self.contact)
            return encrypt(body, attempt.p256dh, attempt.auth), headers
        return body, signed_headers(attempt.id, body, attempt.secrets, now())


def _reason(error: aiohttp.ClientError) -> str:
    if isinstance(error.__cause__, PrivateAddress):
        return "private_address"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "unknown_host"
    if isinstance(error, aiohttp.ClientSSLError):
        return "tls_failed"
    return "connection_failed" if isinstance(error, aiohttp.ClientConnectionError) else "bad_response"
