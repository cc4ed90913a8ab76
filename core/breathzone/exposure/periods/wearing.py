"""The share of a period in which the sensor was on a person, for devices that report motion."""

from breathzone.exposure.stretches.measuring import Block


def worn_shares(block: Block) -> list[float | None]:
    return [None] * len(block.stretches)
