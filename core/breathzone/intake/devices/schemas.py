from datetime import datetime
from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import AfterValidator, Field, model_validator

from breathzone.exposure.provenance import Flag
from breathzone.kit.schemas import Input, Moment, Output, Text, unchanged
from breathzone.record.calibrations.schemas import CalibrationChoice
from breathzone.record.quantities import ReadingField
from breathzone.record.readings.screening import MAX_INTERVAL_S
from breathzone.store.paging import Paging

LowerCase = Annotated[Text, AfterValidator(str.lower)]
Interval = Annotated[int, Field(ge=1, le=MAX_INTERVAL_S, description="The time that one reading stands for.")]
Floor = Annotated[float, Field(ge=0, le=1000, description="The least that it can report. By default its sensor's.")]
Ceiling = Annotated[float, Field(gt=0, le=1e6, description="The most that it can report. By default its sensor's.")]
State = Literal["reporting", "silent", "never_seen"]
FieldMap = Annotated[
    dict[ReadingField, Text],
    Field(description="This device's own name for a field, in uploads, messages and files, if it is not a usual one."),
]


class DeviceCreate(Input):
    name: Text = Field(examples=["SPS30 no. 4"])
    user_id: UUID | None = Field(None, description="Who wears it. This covers all earlier time, unless `since` is set.")
    since: Moment | None = None
    sensor: LowerCase | None = Field(None, examples=["sps30", "plantower"])
    calibration: CalibrationChoice | None = Field(None, description="By default `epa` for `plantower`, else `none`.")
    floor: Floor | None = None
    ceiling: Ceiling | None = None
    interval_s: Interval | None = None
    external_id: LowerCase | None = Field(None, description="A DevEUI or serial number, in any letter case.")
    field_map: FieldMap = Field({})

    @model_validator(mode="after")
    def _since_has_a_user(self) -> Self:
        if self.since and not self.user_id:
            raise ValueError("since needs a user_id")
        return self


class DeviceUpdate(Input):
    """A new `interval_s`, `floor` or `ceiling` applies to the history too, as a job. `sensor` keeps the calibration."""

    name: Text = unchanged(examples=["SPS30 no. 4"])
    sensor: LowerCase | None = unchanged()
    floor: Floor | None = unchanged()
    ceiling: Ceiling | None = unchanged()
    interval_s: Interval | None = unchanged()
    external_id: LowerCase | None = unchanged()
    field_map: FieldMap = unchanged()


class DeviceFilter(Paging):
    search: Text | None = Field(None, description="Only devices whose name, external id or wearer's name has this.")
    user_id: UUID | None = Field(None, description="Only what this user wears now.")
    group_id: UUID | None = Field(None, description="Only what this group's members wear now.")


class DeviceRead(Output):
    """A key that is limited to groups is told only of the time in which their members had the device."""

    id: UUID
    name: str
    user_id: UUID | None = Field(description="Who wears it now.")
    user_name: str | None
    sensor: str | None
    floor: float
    ceiling: float | None
    interval_s: int | None
    external_id: str | None
    field_map: dict[str, str]
    state: State = Field(description="By the time of measurement: `silent` once the last value is 15 minutes old.")
    last_seen_at: datetime | None = Field(description="The last minute with a reading, by the device's clock.")
    last_upload_at: datetime | None
    flags: list[Flag] = Field(description="Of the last 24 hours.")
    battery: float | None = Field(description="In %, if the newest readings have it.")
    has_key: bool = Field(description="Whether it has a key that works.")
    last_fault: str | None = Field(description="Why readings were last refused, dropped or doubted.")
    last_fault_at: datetime | None
    held_until: datetime | None = Field(description="Until when a handover can claim a self-erased wearer's readings.")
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


class Handover(Input):
    """This stretch of the device's time becomes this user's, whoever had it."""

    user_id: UUID | None = Field(description="Null leaves it nobody's.")
    start: Moment | None = Field(description="Null covers all earlier time.", examples=["2026-03-10T09:00:00Z"])
    end: Moment | None = None


class HandoverMove(Input):
    from_: Moment = Field(alias="from", description="Where an assignment starts or ends now.")
    to: Moment


class Move(Output):
    """Readings that change hands. A null user is nobody, and a null time is open."""

    start: datetime | None
    end: datetime | None
    readings: int
    from_user_id: UUID | None
    from_name: str | None
    to_user_id: UUID | None
    to_name: str | None


class Preview(Output):
    """What a call would do without `dry_run`."""

    readings: int
    moves: list[Move]


class Restoration(Input):
    shift_s: int = Field(0, ge=-(2**31), le=2**31, description="Added to each time. The fault's `lag_s` is near it.")
    arrived_from: Moment | None = Field(None, description="Only uploads that arrived then or later.")
    arrived_before: Moment | None = Field(None, description="Only uploads that arrived earlier.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.arrived_from and self.arrived_before and self.arrived_from >= self.arrived_before:
            raise ValueError("arrived_before must be after arrived_from")
        return self


class Restored(Output):
    readings: int


class AssignmentRead(Output):
    id: UUID
    device_id: UUID
    device_name: str
    user_id: UUID
    user_name: str
    user_timezone: str
    start: datetime | None
    end: datetime | None
    pending: bool = Field(description="Whether it starts in the future.")
    created_at: datetime
