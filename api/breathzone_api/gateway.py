"""The outermost layer: request ids, logs, metrics, errors, and a short cut to the busiest routes."""

import itertools
import secrets
import time
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from functools import cache
from urllib.parse import parse_qsl

import structlog
from asyncpg.pgproto.pgproto import UUID
from prometheus_client import Histogram
from pydantic import TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from breathzone.kit.schemas import Moment
from breathzone_api.access import GuardedRoute
from breathzone_api.problems import problem_response

_DURATIONS = Histogram(
    "breathzone_request_seconds",
    "Time until an answer began.",
    ["operation", "status"],
    buckets=(0.01, 0.025, 0.1, 0.5, 2.5),
)
_parse_moment = TypeAdapter(Moment).validate_python

log = structlog.get_logger()


class Gateway:
    """Calls the endpoint of a busy route directly when its request is plain, which is most of the time.

    FastAPI's routing and parameter solving cost more than these endpoints do. Any other request, and any mistake in
    one, goes through FastAPI to the same endpoint. A busy route takes `request`, ids in its path, and perhaps `at`.
    """

    def __init__(self, app: ASGIApp, busy_routes: Sequence[GuardedRoute]) -> None:
        self._app = app
        self._busy = {
            (method, route.path.rpartition("/")[2]): route for route in busy_routes for method in route.methods or ()
        }
        self._id_prefix = secrets.token_hex(6)
        self._counter = itertools.count()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started_s = time.perf_counter()
        request_id = f"{self._id_prefix}-{next(self._counter):x}"
        status = 0

        def send_marked(message: Message) -> Awaitable[None]:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", request_id.encode())]
                _durations(_operation(scope), status).observe(time.perf_counter() - started_s)
            return send(message)

        try:
            if response := await self._directly(scope, receive):
                await response(scope, receive, send_marked)
                return
            structlog.contextvars.bind_contextvars(request_id=request_id)
            await self._app(scope, receive, send_marked)
        except Exception as error:
            structlog.contextvars.bind_contextvars(request_id=request_id)
            answer = problem_response(error)
            if not status:
                await answer(scope, receive, send_marked)
        # The operation and not the URL, which names people and may hold a pairing code.
        if _operation(scope) not in ("is_alive", "is_ready"):
            caller = scope.get("caller")
            log.info(
                "request",
                operation=_operation(scope),
                status=status,
                duration_ms=round((time.perf_counter() - started_s) * 1000, 1),
                key_id=str(caller.key_id) if caller else None,
            )

    async def _directly(self, scope: Scope, receive: Receive) -> Response | None:
        route = self._busy.get((scope["method"], scope["path"].rpartition("/")[2]))
        if route is None or not (matched := route.path_regex.match(scope["path"])):
            return None
        scope["path_params"] = matched.groupdict()
        arguments = None
        with suppress(ValueError):
            arguments = _arguments(route, scope)
        if arguments is None:
            return None
        scope["route"] = route
        request = Request(scope, receive)
        await route.admit(request)
        response: Response = await route.endpoint(request, **arguments)
        return response


def _arguments(route: GuardedRoute, scope: Scope) -> dict[str, object]:
    # asyncpg's UUID is the standard one in C: quicker to parse, to print and to send.
    arguments: dict[str, object] = {name: UUID(text) for name, text in scope["path_params"].items()}
    if scope["query_string"] and route.dependant.query_params:
        for name, text in parse_qsl(scope["query_string"].decode(), keep_blank_values=True):
            if name == "at":
                arguments["at"] = _parse_moment(text)
    return arguments


def _operation(scope: Scope) -> str:
    return getattr(scope.get("route"), "name", None) or "other"


@cache
def _durations(operation: str, status: int) -> Histogram:
    return _DURATIONS.labels(operation, status)
