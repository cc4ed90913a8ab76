"""Alert episodes, and what lets most minutes pass without a look at a wearer's limits."""

from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import Index, text
from sqlmodel import Field, SQLModel

from breathzone.store.tables.base import Owned, belongs_to, json_field

# Puts a wearer's open and recently closed episodes in one range of an index.
ENDS_AT = "COALESCE(closed_at, 'infinity'::timestamp with time zone)"


class Alert(Owned, table=True):
    """Written only by a transaction that has locked the user's row.

    `told_level` is the highest level of it that the wearer's phone has been told of, or 0.
    """

    __tablename__ = "alerts"
    __table_args__ = (
        belongs_to("user"),
        belongs_to("device"),
        Index(None, "user_id", "tenant_id", "opened_at", "id"),
        Index(None, "tenant_id", "opened_at", "id"),
        Index(None, "device_id", "tenant_id", postgresql_where=text("device_id IS NOT NULL")),
        Index("alerts_recent_idx", "user_id", "tenant_id", text(ENDS_AT)),
        Index("alerts_open_idx", "tenant_id", "id", postgresql_where=text("closed_at IS NULL")),
    )

    user_id: UUID
    kind: str
    level: int
    opened_at: datetime
    closed_at: datetime | None = None
    outcome: str | None = None
    peak: float | None = None
    threshold: float | None = None
    window_hours: float | None = None
    device_id: UUID | None = None
    late: bool = False
    chance: float | None = None
    expires_at: datetime | None = None
    told_level: int = 0


class LimitCheck(SQLModel, table=True):
    """No limit episode of this wearer opens or closes before `due_minute`, on three conditions.

    Their limits keep this hash, the minutes before `settled_minute` stay as they are, and the later minutes sum to no
    more than `headroom`, in µg/m³ × minutes. At `checked_minute`, their nearest window's mean was `nearness` times its
    limit, and `has_fault` says whether a flag of the last day put their sensor in doubt.
    """

    __tablename__ = "limit_checks"
    __table_args__ = (belongs_to("user"),)

    tenant_id: UUID = Field(primary_key=True)
    user_id: UUID = Field(primary_key=True)
    limits_hash: int
    settled_minute: int
    due_minute: int
    headroom: float
    checked_minute: int | None = None
    nearness: float | None = None
    has_fault: bool | None = None


class PastRules(SQLModel, table=True):
    """The alert level and the limits that judge a wearer's minutes before `end_minute`."""

    __tablename__ = "past_rules"
    __table_args__ = (belongs_to("user"), Index(None, "replaced_minute"))

    tenant_id: UUID = Field(primary_key=True)
    user_id: UUID = Field(primary_key=True)
    end_minute: int = Field(primary_key=True)
    replaced_minute: int
    episode_pm25: float
    limits: list[dict[str, Any]] = json_field()
