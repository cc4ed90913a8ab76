"""Tenants, their users, their keys and their audit log."""

from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from breathzone.kit.ids import new_id
from breathzone.kit.times import now
from breathzone.store.tables.base import Owned, belongs_to, json_field


class Tenant(SQLModel, table=True):
    __tablename__ = "tenants"

    id: UUID = Field(default_factory=new_id, primary_key=True)
    created_at: datetime = Field(default_factory=now)
    name: str
    limits: list[dict[str, Any]] = json_field()
    trains_shared_model: bool = False
    users_may_erase: bool = True
    raw_retention_days: int | None = None


class User(Owned, table=True):
    """`limits` are set by the tenant and replace its own. `own_limits` are added to them by the user."""

    __tablename__ = "users"

    name: str
    timezone: str
    activity: str
    alert_pm25: float
    limits: list[dict[str, Any]] | None = json_field(default=None)
    own_limits: list[dict[str, Any]] = json_field(default_factory=list)


class Key(Owned, table=True):
    __tablename__ = "keys"
    __table_args__ = (
        belongs_to("user"),
        belongs_to("device"),
        Index(None, "user_id", "tenant_id"),
        Index(None, "device_id", "tenant_id"),
    )

    kind: str
    digest: bytes = Field(unique=True)
    hint: str
    label: str | None = None
    user_id: UUID | None = None
    device_id: UUID | None = None


class AuditEvent(Owned, table=True):
    """Outlives what it describes. Whatever identifies a person is in `user_id` and `details`, which erasure clears."""

    __tablename__ = "audit_events"
    __table_args__ = (Index(None, "user_id", "tenant_id"),)

    action: str
    key_id: UUID | None = None
    user_id: UUID | None = None
    device_id: UUID | None = None
    details: dict[str, Any] = json_field(default_factory=dict)
