"""Read request bodies within limits, and write answers."""

import asyncio
import gzip
import io
import zlib
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from uuid import UUID

import msgspec
from pydantic import BaseModel
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Message

from breathzone.kit.errors import Malformed, TooLarge, Unavailable, UnsupportedEncoding

Result = TypeVar("Result")

# Bodies up to this size are never turned away to save memory.
SMALL_BYTES = 2**16
MAX_HELD_BYTES = 512 * 2**20
# Room for the largest import, and some left for the other tenants.
MAX_HELD_BYTES_A_TENANT = 384 * 2**20
# Decoding a body can take ten times its size.
THREADS = 2
# A phone on a poor link is slow but steady.
MAX_SILENCE_S = 60

encode_json = msgspec.json.Encoder(enc_hook=BaseModel.model_dump).encode
_held_bytes: Counter[UUID] = Counter()
_threads = ThreadPoolExecutor(THREADS, "bodies")
_inflating = asyncio.Semaphore(THREADS)


async def read_body(request: Request, max_bytes: int) -> bytes:
    """Return the body, unzipped. Past `max_bytes`, before or after that, refuse it without reading more."""
    length = encoding = b""
    for name, value in request.scope["headers"]:
        if name == b"content-length":
            length = value
        elif name == b"content-encoding":
            encoding = value.lower()
    if encoding not in (b"", b"identity", b"gzip"):
        raise UnsupportedEncoding("The only Content-Encoding that is accepted is gzip.")
    if length and int(length) > max_bytes:
        raise _too_large(max_bytes)
    message = await _receive(request)
    body: bytes = message.get("body", b"")
    if message.get("more_body", True) or len(body) > SMALL_BYTES:
        body = await _receive_rest(request, message, max_bytes)
    return await _inflate(request, body, max_bytes) if encoding == b"gzip" else body


def json_response(answer: object, status: int = 200) -> Response:
    """Encode dataclasses and structs directly, where FastAPI would first validate them again."""
    return Response(encode_json(answer), status, media_type="application/json")


def offload(work: Callable[..., Result], *arguments: object) -> Awaitable[Result]:
    """Unzip or decode a large body in a thread, so that other requests get turns meanwhile."""
    return asyncio.get_running_loop().run_in_executor(_threads, work, *arguments)


async def _receive_rest(request: Request, message: Message, max_bytes: int) -> bytes:
    body = io.BytesIO()
    while message["type"] == "http.request":
        body.write(message["body"])
        if body.tell() > max_bytes:
            raise _too_large(max_bytes)
        if body.tell() > SMALL_BYTES:
            _hold(request, len(message["body"]))
        if not message["more_body"]:
            return body.getvalue()
        message = await _receive(request)
    raise ClientDisconnect


async def _receive(request: Request) -> Message:
    try:
        async with asyncio.timeout(MAX_SILENCE_S):
            return await request.receive()
    except TimeoutError:
        raise Malformed(f"The body stopped arriving for {MAX_SILENCE_S} s.") from None


async def _inflate(request: Request, zipped: bytes, max_bytes: int) -> bytes:
    body = _unzip(zipped, SMALL_BYTES) if len(zipped) <= SMALL_BYTES else None
    if body is None:
        # Taking turns keeps the threads from running ahead of the count.
        async with _inflating:
            body = await offload(_unzip, zipped, max_bytes)
            if body is None:
                raise _too_large(max_bytes)
            _hold(request, len(body))
    return body


def _unzip(zipped: bytes, max_bytes: int) -> bytes | None:
    """Return None if the result would be past `max_bytes`."""
    unzipped = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(zipped)) as source:
            while part := source.read(2**16):
                if unzipped.write(part) and unzipped.tell() > max_bytes:
                    return None
    except (OSError, EOFError, zlib.error):
        raise Malformed("The body is marked as gzip, but is not whole, valid gzip.") from None
    return unzipped.getvalue()


def _hold(request: Request, size: int) -> None:
    """Count these bytes until the request has been answered, since its body lives that long."""
    scope, holder = request.scope, request.scope["caller"].tenant_id
    if _held_bytes[holder] + size > MAX_HELD_BYTES_A_TENANT or _held_bytes.total() + size > MAX_HELD_BYTES:
        raise Unavailable("Too many large uploads are under way at once. Try again shortly.", code="overloaded")

    def release(_task: object) -> None:
        _held_bytes[holder] -= scope["held_bytes"]
        if not _held_bytes[holder]:
            del _held_bytes[holder]

    if "held_bytes" not in scope and (task := asyncio.current_task()):
        task.add_done_callback(release)
    scope["held_bytes"] = scope.get("held_bytes", 0) + size
    _held_bytes[holder] += size


def _too_large(max_bytes: int) -> TooLarge:
    size = f"{max_bytes // 2**20} MiB" if max_bytes >= 2**20 else f"{max_bytes // 2**10} KiB"
    return TooLarge(f"The body may be at most {size}, after decompression.")
