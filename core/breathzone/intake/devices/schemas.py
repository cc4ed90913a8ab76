from datetime import datetime
from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import AfterValidator, Field, model_validator

from breathzone.kit.schemas import Input, Moment, Output, Text, unchanged
from breathzone.record.calibrations.schemas import CalibrationChoice
from breathzone.record.readings.screening import MAX_INTERVAL_S

ReadingField = Literal[
    "time", "age_s", "interval_s", "pm25", "rh", "temperature", "pm1", "pm4", "pm10", "so2", "no2", "co", "o3"
]

LowerCase = Annotated[Text, AfterValidator(str.lower)]
Interval = Annotated[int, Field(ge=1, le=MAX_INTERVAL_S, description="The time that one reading stands for.")]
FieldMap = Annotated[
    dict[ReadingField, Text],
    Field(description="This device's LoRaWAN decoder's name for a field, where it is not a usual one."),
]


class DeviceCreate(Input):
    name: Text = Field(examples=["SPS30 no. 4"])
    user_id: UUID | None = Field(None, description="Who wears it. This covers all earlier time, unless `since` is set.")
    since: Moment | None = None
    sensor: LowerCase | None = Field(None, examples=["sps30", "plantower"])
    calibration: CalibrationChoice | None = Field(None, description="By default `epa` for `plantower`, else `none`.")
    interval_s: Interval | None = None
    external_id: LowerCase | None = Field(None, description="A DevEUI or serial number, in any letter case.")
    field_map: FieldMap = Field({})

    @model_validator(mode="after")
    def _since_has_a_user(self) -> Self:
        if self.since and not self.user_id:
            raise ValueError("since needs a user_id")
        return self


class DeviceUpdate(Input):
    """A new `interval_s` applies to the device's history too, as a job. `sensor` does not change the calibration."""

    name: Text = unchanged(examples=["SPS30 no. 4"])
    sensor: LowerCase | None = unchanged()
    interval_s: Interval | None = unchanged()
    external_id: LowerCase | None = unchanged()
    field_map: FieldMap = unchanged()


class DeviceRead(Output):
    id: UUID
    name: str
    user_id: UUID | None = Field(description="Who wears it now.")
    sensor: str | None
    interval_s: int | None
    external_id: str | None
    field_map: dict[str, str]
    last_upload_at: datetime | None
    last_fault: str | None = Field(description="Why the latest message that gave no reading gave none.")
    last_fault_at: datetime | None
    created_at: datetime


class DeviceCreated(DeviceRead):
    key: str = Field(description="The device's key, shown this once.")


class AssignmentCreate(Input):
    user_id: UUID
    start: Moment = Field(examples=["2026-03-10T09:00:00Z"])
    end: Moment | None = None


class AssignmentUpdate(Input):
    user_id: UUID = unchanged()
    start: Moment | None = unchanged(description="Null covers all earlier time.")
    end: Moment | None = unchanged(description="Null leaves it open.", examples=["2026-03-17T17:00:00Z"])


class AssignmentRead(Output):
    id: UUID
    device_id: UUID
    user_id: UUID
    start: datetime | None
    end: datetime | None
    created_at: datetime
