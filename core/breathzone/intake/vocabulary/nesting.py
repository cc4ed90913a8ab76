"""Flatten JSON, however its author nested it, into names with values."""

from collections.abc import Container, Iterator
from functools import lru_cache
from typing import Any

from breathzone.intake.vocabulary import units
from breathzone.intake.vocabulary.choosing import states_mass
from breathzone.intake.vocabulary.names import LABEL, TIME_FIELD, UNIT, VALUE, quantity_named, words

MAX_DEPTH = 6
_MAX_PAIR_FIELDS = 12
_NESTED = frozenset([dict, list])

Fields = dict[str, Any]


def flatten(values: Fields, known: Container[str]) -> Fields:
    """Join nested names with points, and put a value's unit after its name. Lists of readings stay as they are.

    `known` holds the names in a device's `field_map`, which tell a pair's name from its other labels.
    """
    if _NESTED.isdisjoint(map(type, values.values())) and "value" not in values:
        return values
    if (pairs := _from_pairs([values], known)) and (quantity_named(name := list(pairs[0])[-1]) or name in known):
        return pairs[0]
    return dict(_flattened(values, known, "", 0))


def _flattened(values: Fields, known: Container[str], prefix: str, depth: int) -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, list) and (readings := _from_pairs(value, known)):
            yield from readings[0].items() if len(readings) == 1 else [(prefix + name, readings)]
        elif not isinstance(value, dict):
            yield prefix + name, value
        elif isinstance(value.get("unit"), str) and "value" in value:
            yield f"{prefix}{name} ({value['unit']})", value["value"]
        elif depth < MAX_DEPTH:
            yield from _flattened(value, known, f"{prefix}{name}.", depth + 1)


def as_readings(items: list[Any], known: Container[str]) -> list[Any]:
    """Return a list of readings as it is, and a list of names and values as the readings that it holds."""
    return _from_pairs(items, known) or items


def _from_pairs(items: list[Any], known: Container[str]) -> list[Fields] | None:
    """Read [{"name": "pm25", "value": 9}, ...] or [["pm25", 9], ...]. A new time, or a name again, starts a reading."""
    if items and isinstance(items[0], list) and items[0] and isinstance(items[0][0], dict):
        items = [item for group in items if isinstance(group, list) for item in group]
    readings: list[Fields] = []
    at_time: dict[str, Fields] = {}
    for item in items:
        if (pair := _as_pair(item, known)) is None:
            if not readings:
                return None
            continue
        name, value, time = pair
        reading = at_time.get(str(time))
        if reading is None or name in reading:
            readings.append(reading := {} if time is None else {"timestamp": time})
            at_time[str(time)] = reading
        reading[name] = value
    return readings


def _as_pair(item: object, known: Container[str]) -> tuple[str, Any, Any] | None:
    if isinstance(item, list):
        return (item[0], item[1], None) if len(item) == 2 and isinstance(item[0], str) else None
    if not isinstance(item, dict) or len(item) > _MAX_PAIR_FIELDS or any(map(quantity_named, item)):
        return None
    parts: dict[str, list[Any]] = {"label": [], "value": [], "unit": [], "time": [], "other": []}
    for key, value in item.items():
        parts[_part_called(key)].append(value)
    labels = [str(label).removesuffix(".0") for label in parts["label"] if isinstance(label, str | int | float)]
    if not labels or not parts["value"]:
        return None
    name = max(labels, key=lambda label: (label in known, bool(quantity_named(label)), not label.isdigit()))
    unit = next((f" ({unit})" for unit in parts["unit"] if isinstance(unit, str) and unit), "")
    return name + unit, parts["value"][0], next(iter(parts["time"]), None)


@lru_cache(maxsize=1024)
def _part_called(key: str) -> str:
    """The single letters are SenML's."""
    name = words(key)
    parts = {"value": (VALUE, "v"), "label": (LABEL, "n"), "unit": (UNIT, "u"), "time": (TIME_FIELD, "t")}
    return next((part for part, (pattern, letter) in parts.items() if pattern.search(name) or name == letter), "other")


def unit_fields(fields: Fields) -> Fields:
    """Return the fields that give others' units, such as {"TempUnit": "F"}."""
    return {name: value for name, value in fields.items() if isinstance(value, str) and _names_a_unit(name)}


@lru_cache(maxsize=8192)
def _names_a_unit(name: str) -> bool:
    return words(name).endswith(("unit", "units"))


def with_units(fields: Fields) -> Fields:
    """Put each unit that has a field of its own after the names that it is for."""
    stated = unit_fields(fields)
    by_quantity = {quantity_named(name): unit for name, unit in stated.items() if quantity_named(name)}
    # A bare "unit" may as well be a device's name.
    for unit in (unit for name, unit in stated.items() if not quantity_named(name)):
        if states_mass(words(unit)):
            by_quantity = dict.fromkeys(["pm1", "pm25", "pm4", "pm10"], unit) | by_quantity
        elif any(scale.fullmatch(words(unit)) for scale in units.TEMPERATURES):
            by_quantity.setdefault("temperature", unit)
    return {
        f"{name} ({by_quantity[quantity]})" if (quantity := quantity_named(name)) in by_quantity else name: value
        for name, value in fields.items()
        if name not in stated
    }
