"""The outermost layer: request ids, logs, metrics, errors, and a short cut to plain routes."""

import itertools
import re
import secrets
import time
from collections.abc import Awaitable, Sequence
from functools import cache

import structlog
from prometheus_client import Histogram
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from breathzone_api.problems import problem_response
from breathzone_api.short_cut import ShortCut

_DURATIONS = Histogram(
    "breathzone_request_seconds",
    "Time until an answer began.",
    ["operation", "status"],
    buckets=(0.01, 0.025, 0.1, 0.5, 2.5),
)
_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}")
_PARAMETER = re.compile(r"{\w+}")

log = structlog.get_logger()


class Gateway:
    """Sends a faultless request down its route's short cut, and any other through FastAPI."""

    def __init__(self, app: ASGIApp, short_cuts: Sequence[ShortCut]) -> None:
        self._app = app
        # By the method and the parts of the path between its ids.
        self._short_cuts = {
            (method, *_PARAMETER.split(short_cut.route.path)): short_cut
            for short_cut in short_cuts
            for method in short_cut.route.methods or ()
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

        short_cut = self._short_cuts.get((scope["method"], *_ID.split(scope["path"])))
        is_logged = short_cut is None or short_cut.is_logged
        try:
            if is_logged:
                structlog.contextvars.bind_contextvars(request_id=request_id)
            request = Request(scope, receive)
            if short_cut and (arguments := short_cut.arguments(request, _ID.findall(scope["path"]))) is not None:
                await (await short_cut.answer(request, arguments))(scope, receive, send_marked)
                if not is_logged:
                    return
            else:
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
                request_id=request_id,
                operation=_operation(scope),
                status=status,
                duration_ms=round((time.perf_counter() - started_s) * 1000, 1),
                key_id=str(caller.key_id) if caller else None,
            )


def _operation(scope: Scope) -> str:
    return getattr(scope.get("route"), "name", None) or "other"


@cache
def _durations(operation: str, status: int) -> Histogram:
    return _DURATIONS.labels(operation, status)
