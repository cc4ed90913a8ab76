"""Numbers as each locale writes them."""

import polars as pl

from breathzone.intake.imports.options import DecimalMark, one_of
from breathzone.intake.vocabulary.units import TRUTHS

MISSING = r"(?i)^(?:#?n/?a|nan|null|none|nil|-+|\.|\?|unknown|unavailable|missing|no ?data|\\N|<na>)$"
_MARKS: dict[DecimalMark, tuple[str, str]] = {"point": (r"\.", ","), "comma": (",", r"\.")}


def _either_way(mark: str) -> str:
    return rf"^-?[1-9][0-9]{{0,2}}{mark}[0-9]{{3}}$"


def shown_mark(cells: pl.Series) -> DecimalMark | None:
    """Return the decimal mark that the cells prove: 12,5 and 1.234,5 prove a comma, while 1,234 proves nothing."""
    proofs = {
        name: (cells.str.contains(rf"^[^{mark}]*{mark}[0-9]+$") & ~cells.str.contains(_either_way(mark))).sum()
        for name, (mark, _) in _MARKS.items()
    }
    return None if proofs["point"] == proofs["comma"] else max(proofs, key=proofs.__getitem__)


def truths_as_numbers(cells: pl.Series) -> pl.Series:
    return cells.str.to_lowercase().replace({word: str(number) for word, number in TRUTHS.items()})


def read_numbers(cells: pl.Series, neighbours: list[pl.Series], decimal: DecimalMark | None) -> pl.Series:
    """Return null where a cell is no number. The other columns of numbers help to tell the decimal mark."""
    if not any(column.str.contains(",", literal=True).any() for column in [cells, *neighbours]) and decimal != "comma":
        numbers = cells.cast(pl.Float64, strict=False)
        if numbers.null_count() == cells.null_count():
            return numbers
    distinct = cells.drop_nulls().unique(maintain_order=True)
    numbers = _read_distinct(distinct, neighbours, decimal)
    return cells.replace_strict(distinct, numbers, default=None, return_dtype=pl.Float64)


def _read_distinct(cells: pl.Series, neighbours: list[pl.Series], decimal: DecimalMark | None) -> pl.Series:
    cells = cells.str.normalize("NFKC").str.replace("−", "-", literal=True)
    cells = cells.str.replace(r"^\(([0-9.,]+)\)$|^([0-9.,]+)-$", "-${1}${2}")  # As accountants write negatives.
    cells = cells.str.replace(r"^([0-9]{1,2})[ '’]([0-9]{3}(?:[.,]|$))", "${1}${2}")
    mark = shown_mark(cells) or decimal or _mark_from_context(cells, neighbours)
    point, thousands = _MARKS[mark]
    grouped = rf"^(-?[1-9][0-9]{{0,2}}){thousands}([0-9]{{3}}(?:{point}[0-9]*)?)$"
    return cells.str.replace(grouped, "${1}${2}").str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)


def _mark_from_context(cells: pl.Series, neighbours: list[pl.Series]) -> DecimalMark:
    elsewhere = shown_mark(pl.concat([column.rename("") for column in [cells, *neighbours]]).unique())
    with_comma, with_point = (cells.filter(cells.str.contains(_either_way(mark))) for mark in (",", r"\."))
    doubtful = with_point if elsewhere == "comma" else with_comma
    if len(doubtful):
        cause = f'"{doubtful[0]}" could be a number with decimals or with thousands.'
        raise one_of(cause, "decimal", list(_MARKS))
    return elsewhere or "point"
