"""Devices, who wore them when, and how their readings are corrected."""

from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import CheckConstraint, Index, UniqueConstraint

from breathzone.store.tables.base import Owned, belongs_to, json_field

# A condition on `assignments`, either of whose ends may be open.
IS_WORN_NOW = '(start <= now()) IS NOT FALSE AND ("end" > now()) IS NOT FALSE'


class Device(Owned, table=True):
    """`last_fault` says what was last wrong with a message from the device."""

    __tablename__ = "devices"
    __table_args__ = (UniqueConstraint("external_id", "tenant_id"),)

    name: str
    sensor: str | None = None
    floor: float = 0
    ceiling: float | None = None
    interval_s: int | None = None
    external_id: str | None = None
    field_map: dict[str, str] = json_field(default_factory=dict)
    last_fault: str | None = None
    last_fault_at: datetime | None = None


class Assignment(Owned, table=True):
    """With no `start` it covers all earlier time, and with no `end` it is open."""

    __tablename__ = "assignments"
    __table_args__ = (
        belongs_to("user"),
        belongs_to("device"),
        Index(None, "user_id", "tenant_id"),
        Index(None, "device_id", "tenant_id"),
        CheckConstraint('start < "end"', name="order"),
    )

    device_id: UUID
    user_id: UUID
    start: datetime | None = None
    end: datetime | None = None


class Calibration(Owned, table=True):
    """Never edited. Of the versions that cover a minute, the highest applies; version 1 covers all time."""

    __tablename__ = "calibrations"
    __table_args__ = (belongs_to("device"), UniqueConstraint("device_id", "tenant_id", "version"))

    device_id: UUID
    version: int
    start: datetime | None = None
    end: datetime | None = None
    method: str
    kappa: float | None = None
    slope: float | None = None
    rh_slope: float | None = None
    intercept: float | None = None
    highest_raw: float | None = None
    evidence: dict[str, Any] | None = json_field(default=None)
