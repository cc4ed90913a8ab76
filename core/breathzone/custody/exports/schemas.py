from typing import Literal, Self
from uuid import UUID

from pydantic import Field, model_validator

from breathzone.kit.schemas import Input, Moment

Data = Literal["raw", "minutes", "days", "periods", "activities", "exclusions", "forecasts"]
Format = Literal["csv", "parquet"]


class ExportRequest(Input):
    data: Data = Field("minutes", description="What each row is. `raw` has the readings as they were sent.")
    format: Format = "csv"
    start: Moment | None = Field(None, description="By default, the first reading.")
    end: Moment | None = Field(None, description="Not included. By default, the last reading.")
    if_empty: Literal["send", "refuse"] = Field("send", description="`refuse` answers 404 for a file with no rows.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.start and self.end and self.start >= self.end:
            raise ValueError("end must be after start")
        return self


class GroupExportRequest(ExportRequest):
    group_id: UUID | None = Field(None, description="Only its members, and of a device only their time with it.")
