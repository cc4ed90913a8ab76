"""A wearer's home screen, kept fresh."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, Any
from uuid import UUID

from fastapi import Depends, Request
from fastapi.sse import KEEPALIVE_COMMENT, EventSourceResponse, format_sse_event
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from breathzone.accounts.keys.callers import Caller
from breathzone.accounts.users.events import Watch
from breathzone.kit.errors import Problem
from breathzone.kit.times import now_minute
from breathzone.kit.transient import is_transient
from breathzone_api.access import allow, caller_of, guarded_router
from breathzone_api.bodies import encode_json
from breathzone_api.dependencies import CallerDep, ContextDep

# The second stops nginx from holding events back.
_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
_EVENTS: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "`summary` events, whose data is a Summary, and a comment after 15 s of silence.",
        "content": {"text/event-stream": {"schema": {"type": "string"}}},
    }
}

router = guarded_router("summaries")


class _EventStream(EventSourceResponse):
    """A stopping server cancels its streams. That is their normal end, and uvicorn would log each as a fault."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        except asyncio.CancelledError:
            await send({"type": "http.response.body"})


async def _watch(context: ContextDep, caller: CallerDep, user_id: UUID) -> AsyncIterator[Watch]:
    with context.watchers.watch(caller, user_id) as watch:
        yield watch


WatchDep = Annotated[Watch, Depends(_watch, scope="request")]


@router.get(
    "/users/{user_id}/events",
    response_class=StreamingResponse,
    responses=_EVENTS,
    openapi_extra=allow("viewer", "user", scoped=True),
)
async def stream_events(request: Request, context: ContextDep, watch: WatchDep, user_id: UUID) -> StreamingResponse:
    """Server-sent events: the summary at once, then after each upload and at least once a minute.

    Its `at` is the end of the minute that is still open, so that a reading shows as soon as it arrives. The stream
    ends when its key is revoked, its wearer is blinded or the database is down: connect again, and the answer says
    which.
    """

    async def read() -> bytes:
        return encode_json(await context.home.read(watch.caller.tenant_id, user_id, now_minute() + 1))

    async def admit() -> Caller:
        await request.scope["route"].admit(request)
        return caller_of(request)

    answers = context.watchers.fresh_answers(watch, await read(), read, admit)
    return _EventStream(_as_events(answers), headers=_HEADERS)


async def _as_events(answers: AsyncIterator[bytes | None]) -> AsyncIterator[bytes]:
    try:
        async for answer in answers:
            yield format_sse_event(event="summary", data_str=answer.decode()) if answer else KEEPALIVE_COMMENT
    except Exception as error:
        if not (isinstance(error, Problem) or is_transient(error)):
            raise
