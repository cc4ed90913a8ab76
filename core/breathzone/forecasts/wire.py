"""What travels to and from the model service.

Its JSON is a list of strings, each a whole block of rows as base64 MessagePack. A JSON object for every row would cost
more than the model does.
"""

from typing import TypeVar

import msgspec
import pybase64

Message = TypeVar("Message")


class MinuteRequest(msgspec.Struct, tag=True):
    shared_version: str
    medians: bytes  # little-endian float32 [n, HISTORY_MINUTES]
    means: bytes  # little-endian float32 [n, MEANS_MINUTES]
    last_minutes: list[int]
    personal: list[bytes | None]


class HourRequest(msgspec.Struct, tag=True):
    histories: bytes  # little-endian float32 [n, HISTORY_HOURS, pollutants]


class Reply(msgspec.Struct):
    """A block fails alone, because the service batches it with other callers'."""

    values: bytes = b""  # little-endian float32
    personal: bytes = b""  # a byte for each row: whether its personal part ran
    error: str | None = None


def to_text(message: msgspec.Struct) -> str:
    return pybase64.b64encode_as_string(msgspec.msgpack.encode(message))


def from_text(text: str, kind: type[Message]) -> Message:
    return msgspec.msgpack.decode(pybase64.b64decode(text, validate=True), type=kind)
