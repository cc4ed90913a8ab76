"""The tables on a reading's path. The busiest have no foreign keys, which would cost a look-up a row."""

from datetime import datetime
from uuid import UUID

from sqlalchemy import BigInteger, Column, Identity, Index, PrimaryKeyConstraint, func
from sqlmodel import Field, SQLModel

from breathzone.store.tables.base import Owned, belongs_to

BY_MONTH = {"postgresql_partition_by": "RANGE (start_minute)"}


class InboxRow(SQLModel, table=True):
    """An acknowledged upload that is not folded yet. One that could not be folded waits for `retry_at`.

    An import's times were given on purpose, so they say nothing about the device's clock.
    """

    __tablename__ = "inbox"
    __table_args__ = (PrimaryKeyConstraint("tenant_id", "id"),)

    tenant_id: UUID
    id: int = Field(sa_column=Column(BigInteger, Identity()))
    device_id: UUID
    received_at: datetime = Field(sa_column_kwargs={"server_default": func.now()})
    retry_at: datetime | None = None
    interval_s: int | None = None
    rows: bytes
    extras: bytes | None = None
    is_import: bool = Field(False, sa_column_kwargs={"server_default": "false"})


class DeviceState(SQLModel, table=True):
    """Locked by whoever changes a device's readings or minutes. Holds its newest block, which is still growing."""

    __tablename__ = "device_states"
    __table_args__ = (belongs_to("device"),)

    tenant_id: UUID = Field(primary_key=True)
    device_id: UUID = Field(primary_key=True)
    last_upload_at: datetime | None = None
    start_minute: int | None = None
    rows: bytes | None = None
    extras: bytes | None = None


class Chunk(SQLModel, table=True):
    """A device's raw readings in one ten-minute block. The `blocks` view adds each device's newest."""

    __tablename__ = "chunks"
    __table_args__ = BY_MONTH

    tenant_id: UUID = Field(primary_key=True)
    device_id: UUID = Field(primary_key=True)
    start_minute: int = Field(primary_key=True)
    rows: bytes
    extras: bytes | None = None


class Hour(SQLModel, table=True):
    """A device's 60 calibrated minutes."""

    __tablename__ = "hours"
    __table_args__ = BY_MONTH

    tenant_id: UUID = Field(primary_key=True)
    device_id: UUID = Field(primary_key=True)
    start_minute: int = Field(primary_key=True)
    minutes: bytes


class ErasedSpan(Owned, table=True):
    """Minutes of a device that belonged to an erased person. Readings that arrive for them are dropped.

    A provisional span ends where the device's next assignment starts.
    """

    __tablename__ = "erased_spans"
    __table_args__ = (belongs_to("device"), Index(None, "device_id", "tenant_id"))

    device_id: UUID
    start_minute: int
    end_minute: int
    provisional: bool = Field(False, sa_column_kwargs={"server_default": "false"})
