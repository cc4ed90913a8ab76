"""What the tables have in common."""

from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import ARRAY, Column, ForeignKeyConstraint, Uuid
from sqlalchemy.dialects.postgresql import JSONB
from sqlmodel import Field, SQLModel

from breathzone.kit.ids import new_id
from breathzone.kit.times import now

SQLModel.metadata.naming_convention = {
    "pk": "%(table_name)s_pkey",
    "ix": "%(table_name)s_%(column_0_N_name)s_idx",
    "uq": "%(table_name)s_%(column_0_N_name)s_key",
    "fk": "%(table_name)s_%(column_0_N_name)s_fkey",
    "ck": "%(table_name)s_%(constraint_name)s_check",
}


class Owned(SQLModel):
    """A row that belongs to one tenant."""

    tenant_id: UUID = Field(primary_key=True, foreign_key="tenants.id", ondelete="CASCADE")
    id: UUID = Field(default_factory=new_id, primary_key=True)
    created_at: datetime = Field(default_factory=now)


def belongs_to(noun: str) -> ForeignKeyConstraint:
    """Foreign keys ignore row-level security, so each includes the tenant."""
    return ForeignKeyConstraint(["tenant_id", f"{noun}_id"], [f"{noun}s.tenant_id", f"{noun}s.id"], ondelete="CASCADE")


def json_field(**options: Any) -> Any:
    return Field(sa_type=JSONB(none_as_null=True), **options)


def ids_field() -> Any:
    return Field(None, sa_column=Column(ARRAY(Uuid)))
