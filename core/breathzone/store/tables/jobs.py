"""Work that takes longer than a request."""

from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import Index, func, text
from sqlmodel import Field, SQLModel

from breathzone.kit.ids import new_id
from breathzone.kit.times import now
from breathzone.store.tables.base import ids_field, json_field


class Job(SQLModel, table=True):
    """The operator's jobs have no tenant. A running job whose lease has ended lost its worker."""

    __tablename__ = "jobs"
    __table_args__ = (
        Index(None, "tenant_id", "id"),
        Index(None, "user_id", "tenant_id"),
        Index(None, "queue", "due_at", postgresql_where=text("status IN ('queued', 'running')")),
        Index(None, "status", "finished_at", postgresql_where=text("finished_at IS NOT NULL")),
    )

    id: UUID = Field(default_factory=new_id, primary_key=True)
    tenant_id: UUID | None = Field(None, foreign_key="tenants.id", ondelete="CASCADE")
    user_id: UUID | None = None
    # The scope of the key that asked for it.
    group_ids: list[UUID] | None = ids_field()
    kind: str
    queue: str
    parameters: dict[str, Any] = json_field(default_factory=dict)
    status: str = "queued"
    progress: float = 0
    attempts: int = 0
    result: dict[str, Any] | None = json_field(default=None)
    error: str | None = None
    created_at: datetime = Field(default_factory=now)
    # By PostgreSQL's clock, which is the one that claims go by.
    due_at: datetime = Field(default=None, sa_column_kwargs={"default": func.now()})
    finished_at: datetime | None = None
