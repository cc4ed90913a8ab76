"""The private BentoML service. It keeps nothing about anyone: each row brings its own history and personal part."""

import asyncio
import hmac
import os
from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import TypeVar

# BentoML reads this once, on import, and takes no other spelling.
os.environ["BENTOML_DO_NOT_TRACK"] = "true"

import asyncpg
import bentoml
import structlog
import torch
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from breathzone.forecasts import registry
from breathzone.kit.settings import settings
from breathzone.kit.transient import is_transient
from breathzone.store.database import WAIT_S, Connection
from breathzone_bento.answering import Answerer
from breathzone_bento.falnet.forecaster import HourlyForecaster
from breathzone_bento.minute.forecaster import Forecaster, shipped

Result = TypeVar("Result")

log = structlog.get_logger()


class RequireToken:
    def __init__(self, app: ASGIApp) -> None:
        token = settings().models_token
        if token is None:
            raise RuntimeError("The model service needs BREATHZONE_MODELS_TOKEN.")
        self._app = app
        self._expected = f"Bearer {token.get_secret_value()}".encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_open = scope["type"] == "lifespan" or scope["path"] in ("/livez", "/readyz")
        if is_open or hmac.compare_digest(dict(scope["headers"]).get(b"authorization", b""), self._expected):
            await self._app(scope, receive, send)
        else:
            await Response(status_code=401)(scope, receive, send)


# Tracing would make a span for each piece of a body, and hold the interpreter's lock against the model meanwhile.
@bentoml.service(
    name="forecasts",
    logging={"access": {"enabled": False}},
    metrics={"enabled": False},
    tracing={"excluded_urls": "predict"},
)
class Forecasts:
    def __init__(self) -> None:
        torch.set_num_threads(1)
        self._answerer = Answerer(_minute_model, HourlyForecaster.shipped())

    @bentoml.on_startup  # type: ignore[untyped-decorator]
    async def register_shipped_weights(self) -> None:
        model = registry.Shared(shipped().version, shipped().trained_through)
        while True:
            try:
                return await _in_database(
                    lambda connection: registry.register_shipped(connection, model, shipped().to_bytes())
                )
            except Exception as error:
                if not is_transient(error) and not isinstance(error, asyncpg.UndefinedTableError):
                    raise
                log.info("waiting for the database and its migrations")
                await asyncio.sleep(0.5)

    # The latency is when BentoML starts to drop requests, not a time to gather them.
    @bentoml.api(batchable=True, max_batch_size=64, max_latency_ms=10_000)  # type: ignore[untyped-decorator]
    def predict(self, requests: list[str]) -> list[str]:
        return self._answerer.answer(requests)


Forecasts.add_asgi_middleware(RequireToken)  # type: ignore[attr-defined]


@lru_cache(maxsize=4)
def _minute_model(version: str) -> Forecaster:
    weights = asyncio.run(_in_database(lambda connection: registry.shared_weights(connection, version)))
    return Forecaster.from_bytes(weights)


async def _in_database(work: Callable[[Connection], Awaitable[Result]]) -> Result:
    connection = await asyncpg.connect(settings().database_url, timeout=WAIT_S, command_timeout=5 * WAIT_S)
    try:
        return await work(connection)
    finally:
        await connection.close()
