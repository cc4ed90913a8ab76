"""Choose the column for each quantity, and read it in the service's units."""

import re
from dataclasses import replace

import polars as pl

from breathzone.intake.imports.options import FileRefusedError, ImportOptions, ambiguous, one_of
from breathzone.intake.imports.tables import Column, Table
from breathzone.intake.vocabulary import choosing, units
from breathzone.intake.vocabulary.names import LABEL, UNIT, VALUE, listed, quantity_named, words
from breathzone.record.quantities import QUANTITIES

_MAX_LABELS = 1000
_NOT_MASS = re.compile(r"^units? (?:\w+ )?(?:aqi|index|counts?|#|pcs|particles)|pm 2 ?5 (?:\w+ )?(?:aqi|index|counts?)")


def column_called(columns: list[Column], name: str | None, parameter: str) -> Column | None:
    """Return the column that a parameter names, exactly, in another spelling, or by its number."""
    if name is None:
        return None
    found = (
        [column for column in columns if column.name == name]
        or [column for column in columns if words(name) and words(column.name) == words(name)]
        or [column for column in columns if str(column.index + 1) == name and column.label is None]
    )
    if len(found) > 1:
        numbers = " or ".join(str(column.index + 1) for column in found)
        raise ambiguous(f"Several columns are called {listed([name])}.", parameter, f"the column's number, {numbers}")
    if not found:
        detail = f"{parameter} is {listed([name])}, but the columns are {listed(_names(columns), 40)}."
        raise FileRefusedError("missing_column", detail, parameter)
    return found[0]


def _names(columns: list[Column]) -> list[str]:
    return [column.name for column in columns if column.name]


def quantity_of(column: Column) -> str | None:
    """A name that says only "value" takes its meaning from the rows around it."""
    if column.label is None and (VALUE.search(words(column.name)) if column.name else column.sample):
        return next(filter(None, map(quantity_named, f"{column.below} | {column.above}".split(" | "))), None)
    return quantity_named(column.name)


def is_long(table: Table, options: ImportOptions) -> bool:
    """Say whether the table has a row for each value, with a label that tells what the value is."""
    values = table.named(VALUE)
    others = [column for column in table.columns if column not in values]
    names_a_column = any(words(column.name) == words(options.pm25_column or "") for column in others if column.name)
    has_own_column = any(quantity_of(column) == "pm25" for column in table.columns)
    return bool(values and table.named(LABEL)) and not has_own_column and not names_a_column


def labelled_columns(table: Table, cells: pl.DataFrame) -> tuple[list[Column], Column | None]:
    """Return a column for each label of a long table, and the column that holds the labels."""
    value = table.named(VALUE)[0]
    stated = [pl.col(column.key) for column in table.named(UNIT)[:1]] or [pl.lit("")]
    for source in table.named(LABEL):
        pairs = cells.select(label=source.key, unit=stated[0]).drop_nulls("label").unique(maintain_order=True)
        labels = pairs.head(_MAX_LABELS).group_by("label", maintain_order=True).agg(pl.col("unit").drop_nulls())
        columns = [replace(value, name=label, label=label, below=" | ".join(unit)) for label, unit in labels.rows()]
        if any(map(quantity_of, columns)):
            return columns, source
    return table.columns, None


def choose_columns(columns: list[Column], options: ImportOptions, notes: list[str]) -> dict[str, Column]:
    """Return the column of each quantity that has one. PM2.5 must."""
    chosen = {}
    for quantity in QUANTITIES:
        parameter = f"{quantity}_column"
        named = getattr(options, parameter, None)
        if named and columns[0].label is not None and VALUE.search(words(named)):
            named = None  # The one column of values in a long file still holds several quantities.
        if column := column_called(columns, named, parameter):
            chosen[quantity] = column
            continue
        candidates = [column for column in columns if quantity_of(column) == quantity and column not in chosen.values()]
        tied = [candidates[at] for at in choosing.best(quantity, [column.description for column in candidates])]
        if len(tied) == 1:
            chosen[quantity] = tied[0]
        elif tied and parameter in ImportOptions.model_fields:
            raise one_of(f"Several columns could be {quantity}.", parameter, _names(tied))
        elif quantity == "pm25":
            raise _no_pm25(columns, candidates)
        elif candidates:
            why = "several columns could be it" if tied else choosing.objection(quantity, candidates[0].description)
            notes.append(f"{quantity} was left out ({listed(_names(tied or candidates[:1]))}): {why}.")
    if not options.pm25_column and any(column.sample[:1] == ["PPD42NS"] for column in columns):
        detail = "A PPD42NS sensor's P2 is a particle count, not PM2.5 in µg/m³. Set pm25_column to take it anyway."
        raise FileRefusedError("missing_column", detail, "pm25_column")
    _check_pm25(chosen["pm25"], notes)
    return chosen


def _no_pm25(columns: list[Column], candidates: list[Column]) -> FileRefusedError:
    reasons = [f"{listed([one.name])} is {choosing.objection('pm25', one.description)}." for one in candidates[:5]]
    found = " ".join(reasons) or f"The file has {listed(_names(columns), 40)}."
    detail = f"No column holds PM2.5 in µg/m³. {found} Set pm25_column if one of them does."
    return FileRefusedError("missing_column", detail, "pm25_column")


def _check_pm25(column: Column, notes: list[str]) -> None:
    name = listed([column.name])
    if reason := choosing.objection("pm25", column.description):
        notes.append(f"{name} was taken as PM2.5 as asked, though it looks like {reason}.")
    if choosing.CORRECTED.search(column.description):
        notes.append(f'{name} is already corrected. Set the device\'s calibration to "none", or it is corrected twice.')
    elif re.search(r"\bcf 1\b", column.description):
        notes.append(f"{name} is the cf_1 channel. The EPA correction expects atm, and overstates cf_1 above 30 µg/m³.")


def in_service_units(
    quantity: str, values: pl.Series, column: Column, table: Table, options: ImportOptions, notes: list[str]
) -> pl.Series:
    """Convert to µg/m³, % or °C."""
    factor, offset, unit = 1.0, 0.0, ""
    description = column.description
    if quantity == "rh":
        if values.max() is not None and values.is_between(0, 1).all() and values.is_between(0, 1, "none").any():
            factor, unit = 100, "a fraction of 1"
    elif quantity == "temperature":
        if units.KELVIN.search(description):
            offset, unit = -273.15, "kelvin"
        elif _is_fahrenheit(values, description, table):
            factor, offset, unit = 5 / 9, -160 / 9, "°F"
    elif _is_milligrams(quantity, column, table, options):
        factor, unit = 1000, "mg/m³"
    if not unit:
        return values
    notes.append(f"{listed([column.name])} was converted from {unit}.")
    return values * factor + offset


def _is_fahrenheit(values: pl.Series, description: str, table: Table) -> bool:
    if units.FAHRENHEIT.search(description) or units.CELSIUS.search(description):
        return not units.CELSIUS.search(description)
    # PurpleAir's downloads are in Fahrenheit without saying so, and no air that people breathe stays above 55 °C.
    names = " ".join(column.name.lower() for column in table.columns)
    is_purpleair = "time_stamp" in names and "pm2.5_" in names
    return is_purpleair or 2 * (values > 55).sum() > values.count()


def _is_milligrams(quantity: str, column: Column, table: Table, options: ImportOptions) -> bool:
    micro, milli = (bool(unit.search(column.description)) for unit in (units.MICROGRAMS, units.MILLIGRAMS))
    if micro and milli:
        raise FileRefusedError("unreadable_file", f"{listed([column.name])} mixes µg/m³ and mg/m³. Split the file.")
    if micro or milli or not quantity.startswith("pm"):
        return milli
    if quantity == "pm25" and not options.pm25_column and any(_NOT_MASS.search(words(line)) for line in table.preamble):
        cause = f"The title speaks of an index or a count, and {listed([column.name])} has no unit."
        raise ambiguous(cause, "pm25_column", f"{listed([column.name])} if it is in µg/m³")
    elsewhere = table.preamble + [cell for other in table.named(UNIT) for cell in other.sample]
    if not options.pm25_unit and any(re.search(r"(?i)\bmg ?[/*]? ?m", text) for text in elsewhere):
        raise ambiguous(f"The file mentions mg/m³, but {listed([column.name])} has no unit.", "pm25_unit", "ug or mg")
    return options.pm25_unit == "mg"
