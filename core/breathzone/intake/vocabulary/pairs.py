"""Read lists that give each value beside its name: [{"name": "pm25", "value": 9}, ...] or [["pm25", 9], ...]."""

from collections.abc import Container, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from breathzone.intake.vocabulary.names import (
    LABEL,
    LONGEST_NAME,
    LONGEST_UNIT,
    TIME_FIELD,
    UNIT,
    VALUE,
    is_time_of_reading,
    quantity_named,
    words,
)

Fields = dict[str, Any]

_MAX_PAIR_FIELDS = 12
# SenML's base name, time, unit and value, and its version. Each holds for the records from its own on.
_SENML_BASES = frozenset(["bn", "bt", "bu", "bv", "bver"])


class _Pair(NamedTuple):
    name: str
    value: Any
    dating: Fields
    others: Fields


def from_pairs(items: list[Any], known: Container[str]) -> list[Fields] | None:
    """Return None for any other list. A new time, or a name again, starts a reading."""
    if items and isinstance(items[0], list) and items[0] and isinstance(items[0][0], dict):
        items = [item for group in items if isinstance(group, list) for item in group]
    readings: list[tuple[Fields, Fields]] = []
    at_time: dict[str, tuple[Fields, Fields]] = {}
    for item in _without_bases(items):
        if (pair := _as_pair(item, known)) is None:
            if not readings:
                return None
            continue
        time = str(pair.dating)
        if time not in at_time or pair.name in at_time[time][1]:
            at_time[time] = {}, dict(pair.dating)
            readings.append(at_time[time])
        others, values = at_time[time]
        others.update(pair.others)
        values[pair.name] = pair.value
    return [others | values for others, values in readings] or None


def _without_bases(items: list[Any]) -> Iterator[Any]:
    """Give each of SenML's records its whole time, unit and value."""
    bases: Fields = {}
    for item in items:
        if not isinstance(item, dict) or (not bases and _SENML_BASES.isdisjoint(item)):
            yield item
            continue
        bases |= {name: item[name] for name in _SENML_BASES if name in item}
        record = {name: value for name, value in item.items() if name not in _SENML_BASES}
        if "v" in record:
            record = {"n": bases.get("bn"), "u": bases.get("bu")} | record
            for name in ("t", "v"):
                if _is_number(base := bases.get(f"b{name}")) and _is_number(own := record.get(name, 0)):
                    record[name] = base + own
        if record:
            yield record


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e300


def _as_pair(item: object, known: Container[str]) -> _Pair | None:
    if isinstance(item, list):
        return _Pair(item[0][:LONGEST_NAME], item[1], {}, {}) if len(item) == 2 and isinstance(item[0], str) else None
    if not isinstance(item, dict) or len(item) > _MAX_PAIR_FIELDS or any(map(quantity_named, item)):
        return None
    parts: dict[str, Fields] = {"label": {}, "value": {}, "unit": {}, "time": {}, "other": {}}
    for key, value in item.items():
        parts[part_called(key)][key] = value
    labels = [
        str(label).removesuffix(".0")[:LONGEST_NAME]
        for label in parts["label"].values()
        if isinstance(label, str | int | float)
    ]
    if not labels or not parts["value"]:
        return None
    name = max(labels, key=lambda label: (label in known, bool(quantity_named(label)), not label.isdigit()))
    unit = next((f" ({unit[:LONGEST_UNIT]})" for unit in parts["unit"].values() if isinstance(unit, str) and unit), "")
    return _Pair(name + unit, next(iter(parts["value"].values())), _dating(parts["time"]), parts["other"])


def _dating(times: Fields) -> Fields:
    if _is_number(times.get("t")) and times["t"] <= 0:  # SenML counts these from now.
        return {"age_s": -times["t"]}
    time = times.get(min(times, key=lambda name: not TIME_FIELD.search(words(name)), default=""))
    if isinstance(time, dict):  # One time in several spellings.
        time = time.get("utc", next(iter(time.values()), None))
    return {} if time is None else {"timestamp": time}


@lru_cache(maxsize=1024)
def part_called(key: str) -> str:
    """Say which part of a pair a field is. The single letters are SenML's."""
    name = words(key)
    if name == "t" or is_time_of_reading(key):
        return "time"
    parts = {"value": (VALUE, "v"), "label": (LABEL, "n"), "unit": (UNIT, "u")}
    return next((part for part, (pattern, letter) in parts.items() if pattern.search(name) or name == letter), "other")
