"""What lets a client page through the cohort while its ranking moves."""

from datetime import datetime
from uuid import UUID

from sqlalchemy import ARRAY, Column, Uuid
from sqlmodel import Field

from breathzone.store.tables.base import Owned, belongs_to


class CohortOrder(Owned, table=True):
    """Unlogged, since a crash only expires a cursor. A trigger blanks the id of a user who is erased."""

    __tablename__ = "cohort_orders"
    __table_args__ = (belongs_to("key"),)

    key_id: UUID
    user_ids: list[UUID | None] = Field(sa_column=Column(ARRAY(Uuid), nullable=False))
    people: int
    attention: int
    on_shift: int
    expires_at: datetime
