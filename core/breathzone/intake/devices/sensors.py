"""The least and the most that each kind of sensor can report, in µg/m³."""

from breathzone.kit.errors import Invalid

_RANGES: dict[str | None, tuple[float, float]] = {
    "plantower": (0, 1000),
    "sps30": (0, 1000),
    "sds011": (0, 1000),
    "sen5x": (0, 1000),
    "sidepak": (0, 20_000),
    "dusttrak": (0, 400_000),
}


def range_of(sensor: str | None, floor: float | None = None, ceiling: float | None = None) -> dict[str, float | None]:
    """Return a device's `floor` and `ceiling`: those that are given, or else its sensor's."""
    usual_floor, usual_ceiling = _RANGES.get(sensor, (0, None))
    floor, ceiling = usual_floor if floor is None else floor, ceiling or usual_ceiling
    if ceiling and floor >= ceiling:
        raise Invalid(f"floor must be below ceiling, which is {ceiling:g}.")
    return {"floor": floor, "ceiling": ceiling}
