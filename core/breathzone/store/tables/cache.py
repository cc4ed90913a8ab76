"""What PostgreSQL remembers for the cache."""

from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel


class UnmarkedChange(SQLModel, table=True):
    """Changes that were committed while Redis did not answer. Each connection has a row, so none waits for another."""

    __tablename__ = "unmarked_changes"

    backend_pid: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    count: int = Field(sa_type=BigInteger)
