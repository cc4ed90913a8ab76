"""The trained weights that ship in the wheel."""

from pathlib import Path

MINUTE_WEIGHTS_PATH = Path(__file__).with_name("minute.safetensors")


def shipped_weights() -> bytes:
    return MINUTE_WEIGHTS_PATH.read_bytes()
