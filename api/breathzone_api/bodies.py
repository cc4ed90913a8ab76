"""Read request bodies within limits, and write answers."""

import asyncio
import gzip
import io
import zlib

import msgspec
from pydantic import BaseModel
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from breathzone.kit.errors import Malformed, TooLarge, Unavailable, UnsupportedEncoding

MAX_ARRIVING_BYTES = 512 * 2**20
# A phone on a poor link is slow but steady.
MAX_SILENCE_S = 60

encode_json = msgspec.json.Encoder(enc_hook=BaseModel.model_dump).encode
_arriving_bytes = 0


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
    body = await _receive(request, max_bytes)
    if encoding == b"gzip":
        body = _unzip(body, max_bytes) if len(body) < 4096 else await asyncio.to_thread(_unzip, body, max_bytes)
    return body


def json_response(answer: object, status: int = 200) -> Response:
    """Encode dataclasses and structs directly, where FastAPI would first validate them again."""
    return Response(encode_json(answer), status, media_type="application/json")


async def _receive(request: Request, max_bytes: int) -> bytes:
    global _arriving_bytes
    parts: list[bytes] = []
    size = 0
    try:
        while True:
            message = await (asyncio.wait_for(request.receive(), MAX_SILENCE_S) if parts else request.receive())
            if message["type"] != "http.request":
                raise ClientDisconnect
            parts.append(message["body"])
            size += len(parts[-1])
            _arriving_bytes += len(parts[-1])
            if size > max_bytes:
                raise _too_large(max_bytes)
            if not message["more_body"]:
                return b"".join(parts)
            if _arriving_bytes > MAX_ARRIVING_BYTES:
                raise Unavailable("Too many large uploads are arriving at once. Try again shortly.", code="overloaded")
    except TimeoutError:
        raise Malformed(f"The body stopped arriving for {MAX_SILENCE_S} s.") from None
    finally:
        _arriving_bytes -= size


def _unzip(body: bytes, max_bytes: int) -> bytes:
    unzipped = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(body)) as source:
            while part := source.read(2**16):
                if unzipped.write(part) and unzipped.tell() > max_bytes:
                    raise _too_large(max_bytes)
    except (OSError, EOFError, zlib.error):
        raise Malformed("The body is marked as gzip, but is not whole, valid gzip.") from None
    return unzipped.getvalue()


def _too_large(max_bytes: int) -> TooLarge:
    return TooLarge(f"The body may be at most {max_bytes // 2**20} MiB, after decompression.")
