from typing import Literal, Self

from pydantic import Field, model_validator

from breathzone.kit.schemas import Input, Moment

Data = Literal["raw", "minutes", "days"]
Format = Literal["csv", "parquet"]


class ExportRequest(Input):
    data: Data = Field("minutes", description="Readings as they were sent, calibrated minutes, or local days.")
    format: Format = "csv"
    start: Moment | None = Field(None, description="By default, the first reading.")
    end: Moment | None = Field(None, description="Not included. By default, the last reading.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.start and self.end and self.start >= self.end:
            raise ValueError("end must be after start")
        return self
