"""Flatten JSON, however its author nested it, into names with values."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from breathzone.intake.vocabulary import units
from breathzone.intake.vocabulary.choosing import states_mass
from breathzone.intake.vocabulary.names import LONGEST_UNIT, any_of, is_time_name, quantity_named, words
from breathzone.intake.vocabulary.pairs import Fields, from_pairs

MAX_DEPTH = 6
MAX_FIELDS = 200
_NESTED = frozenset([dict, list])
_PARTICLES = ("pm1", "pm25", "pm4", "pm10")
_COUNT_OR_INDEX = any_of(r"\w{0,2}aqi|index|counts?|pcs|particles|# (?:cm 3|cc|m?l|dl|0 1 l)")


class NoReadingError(ValueError):
    """Its text tells the device's owner why."""


def refuse_too_many_names(names: Collection[str]) -> None:
    if len(names) > MAX_FIELDS or sum(map(len, names)) > 50 * MAX_FIELDS:
        raise NoReadingError(f"The readings have more than {MAX_FIELDS} different fields, or very long names.")


def flatten(values: Fields, known: Container[str]) -> Fields:
    """Join nested names with points, and put a value's unit after its name. Lists of readings stay as they are.

    `known` holds the names in a device's `field_map`, which tell a pair's name from its other labels.
    """
    return _flatten(values, known, {})


def flatten_each(items: Iterable[Any], known: Container[str]) -> list[Fields]:
    """What is no object has no fields."""
    names: dict[str, str] = {}
    return [_flatten(item, known, names) if isinstance(item, dict) else {} for item in items]


def _flatten(values: Fields, known: Container[str], names: dict[str, str]) -> Fields:
    """Joined names can be far longer than what was sent, so `names` keeps one of each, and counts them as they come."""
    if _NESTED.isdisjoint(map(type, values.values())) and "value" not in values:
        return values
    if (pairs := from_pairs([values], known)) and (quantity_named(name := list(pairs[0])[-1]) or name in known):
        return pairs[0]
    fields = {}
    for name, value in _flattened(values, known, "", 0):
        if name not in names:
            names[name] = name
            refuse_too_many_names(names)
        fields[names[name]] = value
    return fields


def _flattened(values: Fields, known: Container[str], prefix: str, depth: int) -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, list) and (readings := from_pairs(value, known)):
            yield from readings[0].items() if len(readings) == 1 else [(prefix + name, readings)]
        elif not isinstance(value, dict):
            yield prefix + name, value
        elif isinstance(value.get("unit"), str) and "value" in value:
            yield f"{prefix}{name} ({value['unit'][:LONGEST_UNIT]})", value["value"]
            yield from ((f"{prefix}{name}.{key}", time) for key, time in value.items() if is_time_name(key))
        elif depth < MAX_DEPTH:
            yield from _flattened(value, known, f"{prefix}{name}.", depth + 1)


def as_readings(items: list[Any], known: Container[str]) -> list[Any]:
    """Return a list of readings as it is, and a list of names and values as the readings that it holds."""
    return from_pairs(items, known) or items


def unit_fields(fields: Fields) -> Fields:
    """Return the fields that give others' units, such as {"TempUnit": "F"}."""
    return {name: value for name, value in fields.items() if isinstance(value, str) and names_a_unit(name)}


@lru_cache(maxsize=8192)
def names_a_unit(name: str) -> bool:
    return words(name).endswith(("unit", "units")) or "units." in name.lower()


def units_in(fields: Fields) -> dict[str, str]:
    """Return the unit of each quantity that has one in a field of its own."""
    named: dict[str, str] = {}
    general: dict[str, str] = {}
    for name, text in unit_fields(fields).items():
        unit = text[:LONGEST_UNIT]
        is_bare = words(name.rpartition(".")[2]) in ("unit", "units")
        if quantity := quantity_named(name):
            named[quantity] = unit
        # A bare "unit" may as well be a device's name, so only known units count.
        elif states_mass(words(unit)) or (is_bare and _COUNT_OR_INDEX.search(words(unit))):
            general = dict.fromkeys(_PARTICLES, unit) | general
        elif any(scale.fullmatch(words(unit)) for scale in units.TEMPERATURES):
            general.setdefault("temperature", unit)
    return general | named


def with_units(fields: Fields, units_beside: Mapping[str, str]) -> Fields:
    """Put each unit that is stated apart, among the fields or beside their list, after the names that it is for."""
    stated = unit_fields(fields)
    by_quantity = {**units_beside, **units_in(stated)}
    return {_with_unit(name, by_quantity): value for name, value in fields.items() if name not in stated}


def _with_unit(name: str, by_quantity: Mapping[str, str]) -> str:
    unit = by_quantity.get(quantity_named(name) or "")
    return _joined(name, unit) if unit else name


@lru_cache(maxsize=1024)
def _joined(name: str, unit: str) -> str:
    """Cached, so that all the readings share one copy."""
    return f"{name} ({unit})"
