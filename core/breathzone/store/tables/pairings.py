"""One-time codes that a browser trades for a key of its own."""

from datetime import datetime
from uuid import UUID

from sqlalchemy import Index
from sqlmodel import Field

from breathzone.store.tables.base import Owned, belongs_to, ids_field


class Pairing(Owned, table=True):
    """Goes with the key that made it. With no `user_id`, it opens the coordinator's view."""

    __tablename__ = "pairings"
    __table_args__ = (
        belongs_to("key"),
        belongs_to("user"),
        Index(None, "key_id", "tenant_id"),
        Index(None, "user_id", "tenant_id"),
    )

    digest: bytes = Field(unique=True)
    key_id: UUID
    user_id: UUID | None = None
    expires_at: datetime
    label: str | None = None
    role: str | None = None
    group_ids: list[UUID] | None = ids_field()
    key_expires_at: datetime | None = None
    by_field_worker: bool | None = None
