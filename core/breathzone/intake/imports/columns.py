"""Choose the column for each quantity, by its name and by what it holds."""

import re
from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from breathzone.intake.imports.numbers import MISSING
from breathzone.intake.imports.options import FileRefusedError, ImportOptions, one_of
from breathzone.intake.imports.tables import Column, Table
from breathzone.intake.vocabulary import choosing
from breathzone.intake.vocabulary.names import LABEL, UNIT, VALUE, listed, quantity_named, words
from breathzone.record.quantities import QUANTITIES

_MAX_LABELS = 1000
_MAX_RIVALS = 100
_PLAIN_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?")


def column_called(columns: list[Column], name: str | None, parameter: str) -> Column | None:
    """Return the column that a parameter names, exactly, in another spelling, or by its number."""
    if name is None:
        return None
    found = _called(columns, name)
    if len(found) > 1:
        numbers = [str(column.index + 1) for column in found]
        raise one_of(f"Several columns are called {listed([name])}, so give its number.", parameter, numbers)
    if not found:
        detail = f"{parameter} is {listed([name])}, but the columns are {listed(choices(columns), 40)}."
        raise FileRefusedError("missing_column", detail, parameter, choices(columns))
    return found[0]


def _called(columns: list[Column], name: str) -> list[Column]:
    return (
        [column for column in columns if column.name == name]
        or [column for column in columns if words(name) and words(column.name) == words(name)]
        or [column for column in columns if str(column.index + 1) == name and column.label_column is None]
    )


def choices(columns: list[Column]) -> list[str]:
    """Return what a parameter can call each column."""
    return [column.name or str(column.index + 1) for column in columns if column.name or column.sample]


def quantity_of(column: Column) -> str | None:
    """A name that says only "value" takes its meaning from the rows around it."""
    if column.label_column is None and (VALUE.search(words(column.name)) if column.name else column.sample):
        return next(filter(None, map(quantity_named, f"{column.below} | {column.above}".split(" | "))), None)
    return quantity_named(column.name)


def is_long(table: Table, options: ImportOptions) -> bool:
    """Say whether the table has a row for each value, with a label that tells what the value is."""
    values = table.named(VALUE)
    others = [column for column in table.columns if column not in values]
    names_a_column = any(words(column.name) == words(options.pm25_column or "") for column in others if column.name)
    has_own_column = any(quantity_of(column) == "pm25" for column in table.columns)
    return bool(values and table.named(LABEL)) and not has_own_column and not names_a_column


def labelled_columns(table: Table, cells: pl.DataFrame, options: ImportOptions) -> list[Column]:
    """Return a column for each label of a long table."""
    value = table.named(VALUE)[0]
    stated = [pl.col(column.key) for column in table.named(UNIT)[:1]] or [pl.lit("")]
    for source in table.named(LABEL):
        pairs = cells.select(label=source.key, unit=stated[0]).drop_nulls("label").unique(maintain_order=True)
        labels = pairs.head(_MAX_LABELS).group_by("label", maintain_order=True).agg(pl.col("unit").drop_nulls())
        columns = [
            replace(value, name=name, label_column=source.key, below=" | ".join(unit)) for name, unit in labels.rows()
        ]
        if any(map(quantity_of, columns)) or _called(columns, options.pm25_column or ""):
            return columns
    return table.columns


def worth_reading(table: Table, options: ImportOptions, field_map: Mapping[str, str]) -> list[Column]:
    """Return the columns that may be chosen, once it is known what they hold."""
    named = [options.pm25_column, options.rh_column, *field_map.values()]
    columns = [column for name in named if name for column in _called(table.columns, name)]
    for column in table.columns:
        if (quantity := quantity_of(column)) and not choosing.objection(quantity, column.description):
            columns.append(column)
    if len(columns) > _MAX_RIVALS and not options.pm25_column:
        raise one_of(f"Over {_MAX_RIVALS} columns hold readings.", "pm25_column", choices(columns))
    return columns[:_MAX_RIVALS]


def choose_columns(
    columns: list[Column], cells: pl.DataFrame, options: ImportOptions, field_map: Mapping[str, str], notes: list[str]
) -> dict[str, Column]:
    """Return the column of each quantity that has one. PM2.5 must."""
    columns = _with_counts_marked(columns)
    chosen: dict[str, Column] = {}
    for quantity in QUANTITIES:
        parameter = f"{quantity}_column"
        named = getattr(options, parameter, None)
        if named and columns[0].label_column is not None and VALUE.search(words(named)):
            named = None  # The one column of values in a long file still holds several quantities.
        taken = {column.name for column in chosen.values() if column.name} | set(field_map.values())
        candidates = [column for column in columns if quantity_of(column) == quantity and column.name not in taken]
        filled = [column for column in candidates if column.key in cells and _is_filled(column, cells)]
        by_name = _best(quantity, candidates, columns, cells)
        if not any(column in filled for column in by_name):
            # Where the sensor's own column is empty, a monitor outdoors must not stand in for it.
            filled = [column for column in filled if not choosing.OTHER_AIR.search(column.description)]
        mapped = _called(columns, field_map[quantity])[:1] if quantity in field_map else []
        tied = [column] if (column := column_called(columns, named, parameter)) else mapped
        tied = tied or _best(quantity, filled, columns, cells) or by_name[:1]
        if len(tied) == 1 and tied[0].key in cells:
            chosen[quantity] = _with_twins(quantity, tied[0], filled)
        elif tied and parameter in ImportOptions.model_fields:
            raise one_of(f"Several columns could be {quantity}.", parameter, choices(tied))
        elif quantity == "pm25":
            raise _no_pm25(columns, candidates)
        elif candidates:
            why = "several columns could be it" if tied else choosing.objection(quantity, candidates[0].description)
            notes.append(f"{quantity} was left out ({listed(choices(tied or candidates[:1]))}): {why}.")
    if not options.pm25_column and any(column.sample[:1] == ["PPD42NS"] for column in columns):
        detail = "A PPD42NS sensor's P2 is a particle count, not PM2.5 in µg/m³. Set pm25_column to take it anyway."
        raise FileRefusedError("missing_column", detail, "pm25_column", [chosen["pm25"].name])
    _check_pm25(chosen["pm25"], notes)
    return chosen


def _is_filled(column: Column, cells: pl.DataFrame) -> bool:
    return bool(cells.select((~column.text().str.contains(MISSING)).any()).item())


def _best(quantity: str, candidates: list[Column], columns: list[Column], cells: pl.DataFrame) -> list[Column]:
    neighbours = [column.description for column in columns]
    tied = [candidates[at] for at in choosing.best(quantity, [one.description for one in candidates], neighbours)]
    if len(tied) == 2 and all(choosing.is_laser(quantity, one.description) and one.key in cells for one in tied):
        alive = [cells.select(one.text().str.contains("[1-9]").sum()).item() for one in tied]
        if min(alive) < 0.8 * max(alive):
            return [tied[alive.index(max(alive))]]
    return tied


def _with_twins(quantity: str, column: Column, others: list[Column]) -> Column:
    twins = [one for one in others if one != column and choosing.is_twin(quantity, one.description, column.description)]
    return replace(column, twins=twins) if column.label_column is None else column


def _with_counts_marked(columns: list[Column]) -> list[Column]:
    """Add a unit to the columns that have none, and whose values show that they count particles."""
    means = {column.description: _sample_mean(column) for column in columns if column.label_column is None}
    counted = set()
    for description, mean in means.items():
        if quantity_named(description) == "pm25" and not choosing.states_mass(description):
            finer, coarser = (choosing.of_size(size, description, means) for size in (choosing.PM1, choosing.PM10))
            if finer and coarser and choosing.are_counts(means[finer], mean, means[coarser]):
                counted |= {finer, description, coarser}
    return [replace(one, below=f"{one.below} count") if one.description in counted else one for one in columns]


def _sample_mean(column: Column) -> float:
    numbers = [float(cell.replace(",", ".")) for cell in column.sample if _PLAIN_NUMBER.fullmatch(cell)]
    return sum(numbers) / len(numbers) if numbers else float("nan")


def _no_pm25(columns: list[Column], candidates: list[Column]) -> FileRefusedError:
    reasons = [f"{one.quoted} is {choosing.objection('pm25', one.description)}." for one in candidates[:5]]
    found = " ".join(reasons) or f"The file has {listed(choices(columns), 40)}."
    if not any(column.name for column in columns):
        first_row = [column.sample[0] for column in columns if column.sample]
        found = f"The file has no header, and its first row is {listed(first_row, 40)}."
    detail = f"No column holds PM2.5 in µg/m³. {found} Set pm25_column, to a name or a number, if one of them does."
    return FileRefusedError("missing_column", detail, "pm25_column", choices(columns))


def _check_pm25(column: Column, notes: list[str]) -> None:
    name = column.quoted
    if reason := choosing.objection("pm25", column.description):
        notes.append(f"{name} was taken as PM2.5 as asked, though it looks like {reason}.")
    if choosing.CORRECTED.search(column.description):
        notes.append(f'{name} is already corrected. Set the device\'s calibration to "none", or it is corrected twice.')
    elif re.search(r"\bcf 1\b", column.description):
        notes.append(f"{name} is the cf_1 channel. The EPA correction expects atm, and overstates cf_1 above 30 µg/m³.")
