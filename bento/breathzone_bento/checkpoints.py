"""Weights and their description as safetensors bytes, which load without running any code."""

import hashlib
from collections.abc import Mapping
from typing import TypeVar

import msgspec
import safetensors.torch
from safetensors import SafetensorError
from torch import Tensor

Description = TypeVar("Description")

_LENGTH_BYTES = 8


class BadCheckpoint(ValueError):
    """The bytes are not a checkpoint of the kind that was asked for."""


class _Header(msgspec.Struct):
    metadata: dict[str, str] = msgspec.field(name="__metadata__")


def to_bytes(state: Mapping[str, Tensor], description: object) -> bytes:
    """Pack a `state_dict()` with a description: a dataclass that holds the model's config and whatever else matters."""
    tensors = {name: tensor.detach().contiguous() for name, tensor in state.items()}
    # One metadata key, because safetensors writes several in a random order and the bytes must be repeatable.
    return safetensors.torch.save(tensors, {"description": msgspec.json.encode(description).decode()})


def from_bytes(data: bytes, kind: type[Description]) -> tuple[dict[str, Tensor], Description]:
    """Return the state and the description, checked against the dataclass `kind`."""
    try:
        state = safetensors.torch.load(data)
        # safetensors reads metadata only from files, so it is taken from the header that it has just checked.
        header_end = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES], "little")
        header = msgspec.json.decode(data[_LENGTH_BYTES:header_end], type=_Header)
        if not all(tensor.isfinite().all() for tensor in state.values()):
            raise BadCheckpoint("These weights hold NaN or infinity.")
        return state, msgspec.json.decode(header.metadata["description"], type=kind)
    except (SafetensorError, msgspec.DecodeError, KeyError) as error:
        raise BadCheckpoint(f"These bytes are not a checkpoint of the expected kind: {error}") from error


def version_of(data: bytes) -> str:
    """Return a short name that changes whenever the checkpoint does."""
    return hashlib.sha256(data).hexdigest()[:12]
