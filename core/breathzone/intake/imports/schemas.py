from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from pydantic import Field

from breathzone.intake.imports.options import ImportOptions, TimeIs
from breathzone.intake.imports.parsed import BadRow
from breathzone.intake.wearers import WearerShare
from breathzone.kit.schemas import Output, Text


class ImportRequest(ImportOptions):
    dry_run: bool = Field(False, description="Give the receipt and store nothing.")
    file_name: Text | None = Field(None, description="To tell the import by, in the device's list.")

    def options(self) -> ImportOptions:
        return ImportOptions(**self.model_dump(include=set(ImportOptions.model_fields)))


@dataclass
class RowRead:
    line: int
    time: str
    pm25: float
    rh: float | None
    temperature: float | None


class ImportReceipt(Output):
    id: UUID | None = Field(description="Null in a dry run, and if every row was dropped.")
    accepted: int = Field(description="Good rows, whether or not they were imported before.")
    added: int = Field(description="Those whose time had no reading yet. An undo removes them.")
    conflicts: int = Field(description="Those whose time already had another PM2.5 value, which stands.")
    dropped: int = Field(description="Those in time that was erased, or whose raw readings have expired.")
    skipped: int = Field(description="Rows with no PM2.5 value.")
    rejected_count: int
    rejected: list[BadRow] = Field(description="The first 100.")
    wearers: list[WearerShare] = Field(description="Whose records the file's readings are in.")
    unassigned: int = Field(description="Readings from when nobody had the device.")
    unassigned_start: str | None = Field(description="The time of the first of them.")
    unassigned_end: str | None = Field(description="The time of the last.")
    columns: dict[str, str] = Field(description="The file's name for each field that was taken.")
    file_columns: list[str] = Field(description="Every column, as a parameter can name it.")
    timezones: list[str]
    time_is: TimeIs
    interval_s: int | None
    first_time: str
    last_time: str
    mean_pm25: float = Field(description="Of the rows, before calibration.")
    max_pm25: float
    first_rows: list[RowRead] = Field(description="The ten earliest, in the service's units.")
    notes: list[str]


class ImportRead(Output):
    """The counts are of the readings that it added and that remain, by today's handovers."""

    id: UUID
    device_id: UUID
    created_at: datetime
    key_id: UUID | None
    file_name: str | None
    first_time: str
    last_time: str
    readings: int
    wearers: list[WearerShare]
    unassigned: int
    can_undo: bool = Field(description="Whether this key may.")
    is_being_undone: bool
