"""What a caller can say about a file, and how a file is refused. Light enough for the API process to import."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from breathzone.intake.vocabulary.names import listed

MAX_CHOICES = 200
MAX_FILE_BYTES = 256 * 2**20
MAX_FILE_ROWS = 5_000_000

DateOrder = Literal["dmy", "mdy", "ymd"]
DecimalMark = Literal["point", "comma"]
MassUnit = Literal["ug", "mg"]
TimeIs = Literal["start", "end", "change"]
RefusalCode = Literal["unreadable_file", "ambiguous_file", "missing_column", "too_large"]


class ImportOptions(BaseModel):
    """Each is needed only where the file does not say."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_max_length=200)

    timezone: str | None = Field(None, description="The zone of times that carry none: Europe/Paris, UTC or -05:00.")
    time_column: str | None = Field(None, description="The time column's name, or its number from 1.")
    pm25_column: str | None = Field(None, description="The PM2.5 column's name, or its number from 1.")
    rh_column: str | None = Field(None, description="The humidity column's name, or its number from 1.")
    date_order: DateOrder | None = Field(None, description="How to read a date such as 01/02/2026.")
    decimal: DecimalMark | None = Field(None, description="The decimal mark in a number such as 1,234.")
    pm25_unit: MassUnit | None = Field(None, description="Whether PM2.5 is in µg/m³ or mg/m³.")
    time_is: TimeIs | None = Field(
        None, description="Whether a time starts its period, ends it, or is a change that holds until the next row."
    )
    source: str | None = Field(None, description="Which device to take from a file of several, by its id there.")
    sheet: str | None = Field(None, description="Which sheet of a workbook, or file of an archive, to take.")


class FileRefusedError(ValueError):
    """Nothing was read. `parameter` names the option that would settle it, and `choices` its likely values."""

    def __init__(
        self, code: RefusalCode, detail: str, parameter: str | None = None, choices: Sequence[str] = ()
    ) -> None:
        self.code, self.detail, self.parameter, self.choices = code, detail, parameter, list(choices[:MAX_CHOICES])
        super().__init__(code, detail, parameter, self.choices)

    def __str__(self) -> str:
        return self.detail


def ambiguous(cause: str, parameter: str, example: str, choices: Sequence[str] = ()) -> FileRefusedError:
    return FileRefusedError("ambiguous_file", f"{cause} Set {parameter} to {example}.", parameter, choices)


def one_of(cause: str, parameter: str, choices: list[str]) -> FileRefusedError:
    return ambiguous(cause, parameter, f"one of {listed(choices)}", choices)


def too_large() -> FileRefusedError:
    limits = f"{MAX_FILE_BYTES // 2**20} MiB, unpacked, and {MAX_FILE_ROWS:,} rows"
    return FileRefusedError("too_large", f"A file may hold {limits}. Split it and import the parts.")
