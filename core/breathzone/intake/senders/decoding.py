"""Find the readings among the values of a message, whatever names and nesting a decoder's author chose."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any

import msgspec

from breathzone.intake.senders.formats import Envelope, as_interval_s, as_number
from breathzone.intake.vocabulary import choosing, units
from breathzone.intake.vocabulary.names import listed, quantity_named, words
from breathzone.record.quantities import QUANTITIES
from breathzone.record.readings.screening import EARLIEST_S, MAX_AHEAD_S, Reading

MAX_DEPTH = 6
MAX_FIELDS = 200
MAX_NAME_LENGTH = 200
# A LoRaWAN uplink has 242 bytes at most.
MAX_VALUES = 5000
# Beside the quantities, a device's `field_map` can name these.
TIMING_NAMES = {
    "time": ("time", "timestamp", "ts", "datetime", "measured at"),
    "age_s": ("age s", "age", "seconds ago"),
    "interval_s": ("interval s",),
}

Fields = dict[str, Any]
Plan = dict[str, tuple[str, float, float]]  # Our name: their name, and the factor and offset to our unit.


class NoReadingError(ValueError):
    """Its text tells the device's owner why."""


class Decoded(msgspec.Struct):
    readings: list[Reading]
    interval_s: int | None


def decode(envelope: Envelope, field_map: Mapping[str, str], device_interval_s: int | None, now_s: float) -> Decoded:
    """Return the readings in an envelope that has values. Raises `NoReadingError`."""
    sent_s = envelope.time.timestamp() if envelope.time and envelope.time.tzinfo else now_s
    mapping = tuple(field_map.items())
    _check_size(envelope.values)
    fields = dict(_flatten(envelope.values or {}))
    top = _pick(fields, mapping)
    stated_s = as_number(top.get("interval_s")) or envelope.interval_s
    batch = [picked for item in _items(fields) if "pm25" in (picked := _pick(item, mapping))]
    own = _spread(top) if "pm25" in top else []
    # A batch takes the climate that was sent once beside it, unless that belongs to a reading of its own.
    shared = {} if own else {name: top[name] for name in ("rh", "temperature") if name in top}

    # A device's clock is often unset, or counts from start-up.
    claimed_s = _as_time_s(top.get("time"))
    newest_s = claimed_s if claimed_s and EARLIEST_S <= claimed_s <= sent_s + MAX_AHEAD_S else sent_s
    step_s = stated_s or device_interval_s
    if not isinstance(top.get("time"), list):
        own = [item | {"time": None} for item in own]
    readings = _timed(own, newest_s, step_s)
    readings = _timed([shared | item for item in batch], newest_s, step_s) + readings
    if not readings:
        names = listed(list(fields)) or "nothing"
        raise NoReadingError(f"No PM2.5 value among the decoded fields: {names}. Name it in the device's field_map.")
    return Decoded(readings, as_interval_s(stated_s))


def _check_size(values: Fields | None) -> None:
    waiting: list[object] = [values]
    for value in waiting:
        if isinstance(value, dict) and max(map(len, value), default=0) > MAX_NAME_LENGTH:
            raise NoReadingError(f"The decoder gave a name of more than {MAX_NAME_LENGTH} characters.")
        waiting += value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        if len(waiting) > MAX_VALUES:
            raise NoReadingError(f"The decoder gave more than {MAX_VALUES:,} values.")


def _flatten(values: Fields, prefix: str = "", depth: int = 0) -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if not isinstance(value, dict):
            yield prefix + name, value
        elif isinstance(value.get("unit"), str) and "value" in value:
            yield f"{prefix}{name} ({value['unit']})", value["value"]
        elif depth < MAX_DEPTH:
            yield from _flatten(value, f"{prefix}{name}.", depth + 1)


def _items(fields: Fields) -> Iterator[Fields]:
    for value in fields.values():
        if isinstance(value, list):
            yield from (dict(_flatten(item)) for item in value if isinstance(item, dict))


def _pick(fields: Fields, mapping: tuple[tuple[str, str], ...]) -> Fields:
    """Return the fields under our names, in our units."""
    names = tuple(name for name, value in fields.items() if value is not None)
    if len(names) > MAX_FIELDS or sum(map(len, names)) > 50 * MAX_FIELDS:
        raise NoReadingError(f"The decoder gave more than {MAX_FIELDS} fields, or very long names.")

    def convert(value: object, factor: float, offset: float) -> float | None:
        return None if (number := as_number(value)) is None else number * factor + offset

    picked: Fields = {}
    for ours, (theirs, *unit) in _plan(names, mapping).items():
        value = fields[theirs]
        if ours in TIMING_NAMES:
            picked[ours] = value
        else:
            picked[ours] = [convert(one, *unit) for one in value] if isinstance(value, list) else convert(value, *unit)
    return picked


@lru_cache(maxsize=1024)
def _plan(names: tuple[str, ...], mapping: tuple[tuple[str, str], ...]) -> Plan:
    """Work out what a set of names means, once for all the uplinks that use them."""
    found: dict[str, str] = {}
    chosen = dict(mapping)
    for ours in (*QUANTITIES, *TIMING_NAMES):
        if ours in chosen:
            tied = [name for name in names if chosen[ours] in (name, name.split(" (")[0])]
            tied = tied or [name for name in names if name.endswith("." + chosen[ours])]
        elif ours in TIMING_NAMES:
            tied = [name for name in names if words(name) in TIMING_NAMES[ours]][:1]
        else:
            named = [name for name in names if quantity_named(name) == ours and name not in chosen.values()]
            tied = [named[at] for at in choosing.best(ours, [words(name) for name in named])]
        if len(tied) == 1:
            found[ours] = tied[0]
        elif tied and ours == "pm25":
            raise NoReadingError(f"Several fields could be PM2.5: {listed(tied)}. Name one in the device's field_map.")
    return {ours: (theirs, *_unit(ours, words(theirs))) for ours, theirs in found.items()}


def _unit(ours: str, description: str) -> tuple[float, float]:
    if ours == "temperature":
        return (5 / 9, -160 / 9) if units.FAHRENHEIT.search(description) else (1, 0)
    return (1000, 0) if units.MILLIGRAMS.search(description) else (1, 0)


def _spread(picked: Fields) -> list[Fields]:
    """Turn {"pm25": [1, 2], "rh": 40} into a reading for each value."""
    if not isinstance(picked["pm25"], list):
        return [picked]
    count = len(picked["pm25"])
    lists = {name: value for name, value in picked.items() if isinstance(value, list) and len(value) == count}
    return [picked | {name: value[at] for name, value in lists.items()} for at in range(count)]


def _timed(items: list[Fields], newest_s: float, step_s: float | None) -> list[Reading]:
    """Date each item by its own time, by its age, or by its place in a list that runs from oldest to newest."""
    readings = []
    for places_back, item in zip(range(len(items) - 1, -1, -1), items, strict=True):
        if item.get("time") is not None:
            time_s = _as_time_s(item["time"])
            if time_s is None:
                raise NoReadingError("A reading's time is neither Unix time nor RFC 3339 with an offset.")
        elif (age_s := as_number(item.get("age_s"))) is not None:
            time_s = newest_s - age_s
        elif places_back and not step_s:
            raise NoReadingError("The uplink has several readings with no time or age_s. Set the device's interval_s.")
        else:
            time_s = newest_s - places_back * (step_s or 0)
        readings.append(Reading(time_s, **{name: as_number(item[name]) for name in QUANTITIES if name in item}))
    return readings


def _as_time_s(value: object) -> float | None:
    if (number := as_number(value)) is not None:
        return number / 1000 if number > EARLIEST_S * 1000 else number
    try:
        time = datetime.fromisoformat(value) if isinstance(value, str) else None
    except ValueError:
        return None
    return time.timestamp() if time and time.tzinfo else None
