"""Tenants, their users and groups, their keys and their audit log."""

from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from breathzone.kit.ids import new_id
from breathzone.kit.times import now
from breathzone.store.tables.base import Owned, belongs_to, ids_field, json_field


class Tenant(SQLModel, table=True):
    __tablename__ = "tenants"

    id: UUID = Field(default_factory=new_id, primary_key=True)
    created_at: datetime = Field(default_factory=now)
    name: str
    limits: list[dict[str, Any]] = json_field()
    trains_shared_model: bool = False
    users_may_erase: bool = True
    raw_retention_days: int | None = None
    alert_pm25: float = 35
    valid_coverage: float = 0.75


class User(Owned, table=True):
    """The tenant sets `limits` and `alert_pm25`, or leaves them to its defaults. The user sets their `own_` ones.

    The view `user_settings` has what is in force.
    """

    __tablename__ = "users"
    __table_args__ = (UniqueConstraint("external_id", "tenant_id"),)

    name: str
    external_id: str | None = None
    attributes: dict[str, Any] = json_field(default_factory=dict)
    timezone: str
    activity: str
    alert_pm25: float | None = None
    own_alert_pm25: float | None = None
    limits: list[dict[str, Any]] | None = json_field(default=None)
    own_limits: list[dict[str, Any]] = json_field(default_factory=list)


class PastActivity(SQLModel, table=True):
    """What a user's `activity` was before `end_minute`, back to their previous row. A change applies from then on."""

    __tablename__ = "past_activities"
    __table_args__ = (belongs_to("user"),)

    tenant_id: UUID = Field(primary_key=True)
    user_id: UUID = Field(primary_key=True)
    end_minute: int = Field(primary_key=True)
    activity: str


class Group(Owned, table=True):
    __tablename__ = "groups"

    name: str
    blinded: bool = False


class Membership(SQLModel, table=True):
    __tablename__ = "memberships"
    __table_args__ = (belongs_to("group"), belongs_to("user"), Index(None, "user_id", "tenant_id"))

    tenant_id: UUID = Field(primary_key=True)
    group_id: UUID = Field(primary_key=True)
    user_id: UUID = Field(primary_key=True)


class Key(Owned, table=True):
    """Only a tenant key has a `role`. With no `group_ids`, it reaches the whole tenant."""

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
    role: str | None = None
    group_ids: list[UUID] | None = ids_field()
    expires_at: datetime | None = None
    by_field_worker: bool | None = None
    last_used_at: datetime | None = None


class AuditEvent(Owned, table=True):
    """Outlives what it describes. Whatever identifies a person is in `user_id` and `details`, which erasure clears."""

    __tablename__ = "audit_events"
    __table_args__ = (Index(None, "user_id", "tenant_id"),)

    action: str
    key_id: UUID | None = None
    user_id: UUID | None = None
    device_id: UUID | None = None
    details: dict[str, Any] = json_field(default_factory=dict)
