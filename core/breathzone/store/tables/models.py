"""Model weights, kept in the database so that every host sees the same ones."""

from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import Index, UniqueConstraint, text
from sqlmodel import Field, SQLModel

from breathzone.kit.times import now
from breathzone.store.tables.base import Owned, belongs_to, json_field


class SharedModel(SQLModel, table=True):
    __tablename__ = "shared_models"
    __table_args__ = (Index(None, "in_service", unique=True, postgresql_where=text("in_service")),)

    version: str = Field(primary_key=True)
    created_at: datetime = Field(default_factory=now)
    in_service: bool
    shipped: bool
    trained_through: datetime | None = None
    scores: dict[str, Any] = json_field(default_factory=dict)
    weights: bytes


class PersonalModel(Owned, table=True):
    """One wearer's part, which runs only with the shared model that it was tuned on."""

    __tablename__ = "personal_models"
    __table_args__ = (
        belongs_to("user"),
        UniqueConstraint("user_id", "tenant_id", "job_id"),
        Index(None, "user_id", "tenant_id", "shared_version", unique=True, postgresql_where=text("in_service")),
    )

    user_id: UUID
    job_id: UUID
    shared_version: str
    in_service: bool
    trained_through: datetime
    scores: dict[str, Any] = json_field()
    part: bytes
