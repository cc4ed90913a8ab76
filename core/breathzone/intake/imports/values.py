"""Read a column's numbers in the service's units, from whichever of a sensor's lasers was working."""

import re

import polars as pl

from breathzone.intake.imports.numbers import MISSING, read_numbers, truths_as_numbers
from breathzone.intake.imports.options import FileRefusedError, ImportOptions, ambiguous, one_of
from breathzone.intake.imports.tables import Column, Table
from breathzone.intake.vocabulary import choosing, units
from breathzone.intake.vocabulary.names import UNIT, listed, quantity_named, words

_NOT_MASS = re.compile(r"^units? (?:\w+ )?(?:aqi|index|counts?|#|pcs|particles)|pm 2 ?5 (?:\w+ )?(?:aqi|index|counts?)")
_STATES_UNITS = re.compile(r"\bunits?\b|\b(?:all|values|data|concentrations?|results) (?:\w+ ){0,2}in\b")
# In clean air a dead laser shows only by how long it reads nothing.
_LONG_SILENCE_ROWS = 30
_FAINT_UGM3 = 2


def read_values(
    cells: pl.DataFrame, chosen: dict[str, Column], table: Table, options: ImportOptions, notes: list[str]
) -> pl.DataFrame:
    texts = {quantity: cells.select(column.text()).to_series() for quantity, column in chosen.items()}
    values = {}
    for quantity, column in chosen.items():
        neighbours = [text for other, text in texts.items() if other != quantity]
        text = truths_as_numbers(texts[quantity]) if quantity == "motion" else texts[quantity]
        numbers = read_numbers(text, neighbours, options.decimal).fill_nan(None)
        unread = text.filter(numbers.is_null())
        if quantity != "pm25" and len(unread := unread.filter(~unread.str.contains(MISSING))):
            example = listed([unread[0]])
            notes.append(f"{column.quoted} is left empty in {len(unread)} rows that hold no number: {example}.")
        unit = _unit_of(quantity, numbers, column, table, options)
        if column.twins:
            twins = [
                read_numbers(cells.select(twin.text()).to_series(), [text], options.decimal) for twin in column.twins
            ]
            is_named = quantity == "pm25" and options.pm25_column is not None
            numbers = _from_live_laser(numbers, twins, column, notes, unit.factor, is_named=is_named)
        if unit == units.CELL_VOLTS:
            notes.append(f"{quantity} was left out ({column.quoted}): it is in {unit.name}.")
        elif unit != units.OURS:
            notes.append(f"{column.quoted} was converted from {unit.name}.")
        values[quantity] = numbers if unit == units.OURS else (numbers * unit.factor + unit.offset).fill_nan(None)
    return pl.DataFrame(values)


def _from_live_laser(
    own: pl.Series, twins: list[pl.Series], column: Column, notes: list[str], factor: float, *, is_named: bool
) -> pl.Series:
    """The column itself may be one laser or the mean of both, so a dead one anywhere makes it give way."""
    lasers = pl.DataFrame({str(at): values.fill_nan(None) for at, values in enumerate([*twins, own])})
    strongest = pl.max_horizontal(pl.all()) * factor

    def is_dead(name: str) -> pl.Expr:
        is_silent = pl.col(name).fill_null(0) == 0
        beside, rows = (measure.over(is_silent.rle_id()) for measure in (strongest.mean(), pl.len()))
        is_shown = (beside >= choosing.LIVE_LASER_UGM3) | ((rows >= _LONG_SILENCE_ROWS) & (beside >= _FAINT_UGM3))
        return is_silent & is_shown.fill_null(False)

    live = pl.coalesce(*[pl.when(~is_dead(name)).then(name) for name in lasers.columns], pl.lit(own))
    has_dead = lasers.select(pl.any_horizontal(map(is_dead, lasers.columns))).to_series()
    if not (count := has_dead.sum()):
        return own
    others = listed([twin.name for twin in column.twins])
    outcome = f"{column.quoted} was taken as asked" if is_named else "The working laser's values were taken"
    notes.append(f"A laser is dead in {count} rows: of {column.quoted} and {others}, one reads nothing. {outcome}.")
    return own if is_named else lasers.select(pl.when(has_dead).then(live).otherwise(own)).to_series()


def _unit_of(quantity: str, values: pl.Series, column: Column, table: Table, options: ImportOptions) -> units.Unit:
    description = column.description
    if quantity.startswith("pm") and not choosing.states_mass(description):
        return _unstated_mass_unit(quantity, column, table, options)
    if units.MICROGRAMS.search(description) and units.MILLIGRAMS.search(description):
        raise FileRefusedError("unreadable_file", f"{column.quoted} mixes µg/m³ and mg/m³. Split the file.")
    if not len(known := values.filter(values.is_finite()).to_numpy()):
        return units.OURS
    if quantity == "temperature" and not any(unit.search(description) for unit in units.TEMPERATURES):
        # PurpleAir's downloads are in Fahrenheit without saying so.
        names = " ".join(other.name.lower() for other in table.columns)
        implied = ["f"] if "time_stamp" in names and "pm2.5_" in names else []
        description = " | ".join([description, *implied, *_units_stated_elsewhere(quantity, table)])
    return units.unit_of(quantity, description, units.Spread.of(known))


def _unstated_mass_unit(quantity: str, column: Column, table: Table, options: ImportOptions) -> units.Unit:
    if quantity == "pm25" and not options.pm25_column and any(_NOT_MASS.search(words(line)) for line in table.preamble):
        cause = f"The title speaks of an index or a count, and {column.quoted} has no unit."
        raise ambiguous(cause, "pm25_column", f"{column.quoted} if it is in µg/m³", [column.name])
    if options.pm25_unit:
        return units.MG if options.pm25_unit == "mg" else units.OURS
    stated = " | ".join(_units_stated_elsewhere(quantity, table))
    is_micro, is_milli = bool(units.MICROGRAMS.search(stated)), bool(units.MILLIGRAMS.search(stated))
    if is_micro != is_milli:
        return units.MG if is_milli else units.OURS
    elsewhere = table.preamble + [cell for other in table.named(UNIT) for cell in other.sample]
    if any(re.search(r"(?i)\bmg ?[/*]? ?m", text) for text in elsewhere):
        raise one_of(f"The file mentions mg/m³, but {column.quoted} has no unit.", "pm25_unit", ["ug", "mg"])
    return units.OURS


def _units_stated_elsewhere(quantity: str, table: Table) -> list[str]:
    """Return the words of the titles and the columns of units that speak of this quantity, or of all."""
    columns = [f"{other.name} {' '.join(sorted(set(other.sample)))}" for other in table.named(UNIT)]
    found = []
    for text in table.preamble + columns:
        named = quantity_named(text)
        is_about_it = named == quantity or (named == "pm25" and quantity.startswith("pm"))
        is_general = named is None and quantity.startswith("pm") and _STATES_UNITS.search(words(text))
        if (is_about_it or is_general) and not choosing.DERIVED.search(words(text)):
            found.append(words(text))
    return found
