"""Find the quantities and times among the flattened fields of JSON readings, in the service's units."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import repeat
from math import inf, isfinite, nan
from typing import Any, NamedTuple

from breathzone.intake.vocabulary import choosing, units
from breathzone.intake.vocabulary.names import (
    AGE,
    INTERVAL,
    TIME_FIELD,
    is_time_name,
    is_time_of_reading,
    listed,
    quantity_named,
    words,
)
from breathzone.intake.vocabulary.nesting import (
    NoReadingError,
    names_a_unit,
    refuse_too_many_names,
    unit_fields,
    with_units,
)
from breathzone.intake.vocabulary.pairs import Fields, part_called
from breathzone.record.quantities import QUANTITIES
from breathzone.record.readings.screening import EARLIEST_S, MAX_INTERVAL_S

# Each field that may hold a quantity costs a pass over the readings.
_MAX_RIVALS = 8
DEAD_LASER = "One of the sensor's two lasers reads nothing, so the other's values are used."


class Recognised(NamedTuple):
    """`columns` has a value or None for each reading, under each of our names that was found. Times are as sent.

    `pm25_faults` says, by a reading's place, why what it gave for PM2.5 cannot be used.
    """

    columns: dict[str, list[Any]]
    ignored: list[str]
    has_dead_laser: bool
    pm25_faults: dict[int, str]


class _Plan(NamedTuple):
    sources: dict[str, list[str]]  # Our name, and theirs. Several are a tie, unless each reading has only one.
    twins: dict[str, list[str]]
    ignored: list[str]


def recognise(
    items: Sequence[Fields], field_map: Mapping[str, str], units_beside: Mapping[str, str], *, is_our_format: bool
) -> Recognised:
    """In our format, our names have our units. Elsewhere, what a name does not say is told from its values."""
    merged = _merged(items)
    if units_beside or unit_fields(merged):
        items = [with_units(item, units_beside) for item in items]
        merged = _merged(items)
    if is_our_format and any("pm25" in item for item in items):  # No other field stands in for a failed read.
        merged.setdefault("pm25", None)
    plan = _plan(tuple(merged), tuple(field_map.items()), is_our_format=is_our_format)
    columns: dict[str, list[Any]] = {}
    unused: list[str] = []
    has_dead_laser = False
    for ours, names in plan.sources.items():
        if ours == "time":
            columns[ours] = times = _times(items, names, field_map)
            unused += [name for name in names if not any(map(_holds, items, repeat(name), times))]
            continue
        found = [_numbers(items, ours, name, is_ours=is_our_format and name == ours) for name in names]
        columns[ours] = found[0] if len(found) == 1 else _one_each(found, ours, names)
        if twins := [_numbers(items, ours, name, is_ours=False) for name in plan.twins.get(ours, [])]:
            mended = list(map(_from_live_laser, columns[ours], *twins))
            has_dead_laser |= mended != columns[ours]
            columns[ours] = mended
        if columns[ours].count(None) == len(items):
            unused += [name for name in names if merged[name] is not None]
    faults = _pm25_faults(items, columns.get("pm25"), plan)
    return Recognised(columns, list(map(printable, plan.ignored + unused)), has_dead_laser, faults)


def printable(name: str) -> str:
    return name if name.isprintable() else "".join(filter(str.isprintable, name))


def _merged(items: Sequence[Fields]) -> Fields:
    """Return a value for each name that has one anywhere."""
    merged = {name: value for item in items for name, value in item.items() if value is not None}
    refuse_too_many_names(merged)
    return merged


def _pm25_faults(items: Sequence[Fields], values: list[float | None] | None, plan: _Plan) -> dict[int, str]:
    if values is None:
        for name in (name for name in plan.ignored if name.endswith(")") and quantity_named(name) == "pm25"):
            if objection := choosing.objection("pm25", words(name)):
                fault = f"{listed([printable(name)])} is {objection}. Send PM2.5 in µg/m³."
                return {at: fault for at, item in enumerate(items) if name in item}
        return {}
    return {
        at: f'{printable(name)} is "{printable(text[:20])}", which is not a number such as 12.5.'
        for at in (range(len(items)) if None in values else ())
        for name in plan.sources["pm25"]
        if values[at] is None and isinstance(text := items[at].get(name), str)
    }


@lru_cache(maxsize=1024)
def spare_names(names: tuple[str, ...], mapping: tuple[tuple[str, str], ...]) -> tuple[str, ...] | None:
    """Return the names that are not ours, if none of them bears on the readings of an upload."""
    plan = _plan(names, mapping, is_our_format=True)
    are_ours = all(theirs == [ours] and ours in ("time", *QUANTITIES) for ours, theirs in plan.sources.items())
    may_matter = any(names_a_unit(name) or part_called(name) == "value" for name in names) or any(plan.twins.values())
    is_plain = are_ours and not may_matter and "pm25" in plan.sources
    return tuple(plan.ignored) if is_plain and not any(name in QUANTITIES for name in plan.ignored) else None


def spread(fields: Fields, field_map: Mapping[str, str]) -> list[Fields]:
    """Turn {"pm25": [1, 2], "rh": 40} into a reading for each value."""
    lists = {name: value for name, value in fields.items() if isinstance(value, list)}
    names = _plan(tuple(_merged([lists])), tuple(field_map.items()), is_our_format=False).sources.get("pm25")
    if not names or not (count := len(lists[names[0]])):
        return [fields]
    return [fields | {name: value[at] for name, value in lists.items() if len(value) == count} for at in range(count)]


@lru_cache(maxsize=1024)
def _plan(names: tuple[str, ...], mapping: tuple[tuple[str, str], ...], *, is_our_format: bool) -> _Plan:
    """Work out what a set of names means, once for all the messages that use them."""
    sources = {ours: called[:_MAX_RIVALS] for ours, theirs in mapping if (called := _called(theirs, names))}
    free = [name for name in names if not any(name in called for called in sources.values())]
    found: dict[str, list[str]] = {
        "time": [],
        "age_s": [name for name in free if AGE.search(words(name))][:1],
        "interval_s": [name for name in free if INTERVAL.search(words(name))][:1],
    }
    twins, descriptions = {}, {words(name) for name in names}
    for ours in QUANTITIES:
        named = [name for name in free if quantity_named(name) == ours and not is_time_name(name.rpartition(".")[2])]
        tied = [named[at] for at in choosing.best(ours, list(map(words, named)), descriptions)][:_MAX_RIVALS]
        found[ours] = [ours] if is_our_format and ours in named else tied
        if chosen := sources.get(ours) or found[ours]:
            twins[ours] = [
                one for one in named if one not in chosen and choosing.is_twin(ours, words(one), words(chosen[0]))
            ][:_MAX_RIVALS]
    times = [name for name in free if _dates_the_reading(name, sources.get("pm25") or found["pm25"])]
    found["time"] = sorted(times, key=lambda name: (name != "time", not TIME_FIELD.search(words(name))))[:_MAX_RIVALS]
    # Where the device's owner has named a field, no other stands in for it.
    sources |= {ours: theirs for ours, theirs in found.items() if theirs and ours not in dict(mapping)}
    if is_our_format:
        sources = {ours: [ours] for ours in found if ours in free} | sources
    used = {name for group in (*sources.values(), *twins.values()) for name in group}
    return _Plan(sources, twins, [name for name in names if name not in used])


def _dates_the_reading(name: str, pm25_names: list[str]) -> bool:
    """A time is the reading's at the top, or in an object that holds its PM2.5. Elsewhere it is something else's."""
    name = name.partition(" (")[0]
    parent, _, own = name.rpartition(".")
    is_beside = not parent or any(f"{pm25}.".startswith((f"{parent}.", f"{parent} (")) for pm25 in pm25_names)
    return is_time_of_reading(own) and (is_beside or is_time_of_reading(parent))  # As in "date.utc".


def _called(wanted: str, names: Sequence[str]) -> list[str]:
    bare = {name: name.partition(" (")[0] for name in names}
    return (
        [name for name in names if wanted in (name, bare[name])]
        or [name for name in names if bare[name].endswith("." + wanted)]
        or [name for name in names if words(bare[name]) == words(wanted)]
    )


def _numbers(items: Sequence[Fields], ours: str, theirs: str, *, is_ours: bool) -> list[float | None]:
    sent = [item.get(theirs) for item in items]
    if ours == "motion":
        sent = [units.TRUTHS.get(str(value).lower(), value) for value in sent]
    numbers = [value if value is None or type(value) is float else as_number(value) for value in sent]
    known = sorted(number for number in numbers if number is not None and isfinite(number))
    if is_ours or ours not in QUANTITIES or not known:
        return numbers
    values = units.Spread(known[0], known[len(known) // 2], known[-1], all(map(float.is_integer, known)))
    unit = units.unit_of(ours, words(theirs), values)
    if unit is units.CELL_VOLTS:
        return [None] * len(items)
    return numbers if unit is units.OURS else [None if n is None else n * unit.factor + unit.offset for n in numbers]


def _one_each(found: list[list[float | None]], ours: str, names: list[str]) -> list[float | None]:
    given = [[value for value in values if value is not None] for values in zip(*found, strict=True)]
    if ours == "pm25" and any(len(values) > 1 for values in given):
        raise NoReadingError(f"Several fields could be PM2.5: {listed(names)}. Name one in the device's field_map.")
    return [values[0] if len(values) == 1 else None for values in given]


def _from_live_laser(own: float | None, *twins: float | None) -> float | None:
    """The value itself may be one laser's or the mean of both."""
    live = [value for value in (*twins, own) if value is not None and value >= choosing.LIVE_LASER_UGM3]
    return live[0] if live and (not own or 0 in twins) else own


def _times(items: Sequence[Fields], names: list[str], field_map: Mapping[str, str]) -> list[Any]:
    """A name such as "timestamp" is always the time. One such as "sample_time" is only where it holds one."""
    times: list[Any] = [None] * len(items)
    for name in reversed(names):
        is_sure = "time" in field_map or TIME_FIELD.search(words(name))
        sent = [item.get(name) for item in items]
        times = [
            one if one is not None and (is_sure or is_a_time(one)) else old
            for one, old in zip(sent, times, strict=True)
        ]
    return times


def _holds(item: Fields, name: str, value: object) -> bool:
    return value is not None and item.get(name) is value


def is_a_time(value: object) -> bool:
    time = as_time(value)
    return isinstance(time, datetime) or (time is not None and time >= EARLIEST_S)


def as_time(value: object) -> datetime | float | None:
    """Return Unix seconds, or a datetime if it has no zone. Unix time may be in seconds down to nanoseconds."""
    if isinstance(value, str) and ":" in value:
        try:
            time = datetime.fromisoformat(value.upper().replace(" UTC", "Z"))
        except ValueError:
            return None
        return time.timestamp() if time.tzinfo else time
    number = as_number(value)
    if number is None or not isfinite(number):
        return None
    return next((number / scale for scale in (1e9, 1e6, 1e3) if number > EARLIEST_S * scale), number)


def as_number(value: object) -> float | None:
    """Senders write many numbers as text, and "nan" for a failed read."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        return float(value)
    except ValueError:
        return None
    except OverflowError:
        return nan


def as_interval_s(seconds: float | None) -> int | None:
    return min(round(seconds), MAX_INTERVAL_S) if seconds is not None and 1 <= seconds < inf else None
