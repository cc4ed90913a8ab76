"""Alembic's entry point, for `upgrade` and for the `alembic` command."""

import asyncio
import os
import re
from functools import partial
from typing import Literal

import asyncpg
from alembic import context
from sqlalchemy import Connection, NullPool
from sqlalchemy.ext.asyncio import create_async_engine
from sqlmodel import SQLModel

import breathzone.store.tables  # noqa: F401
from breathzone.store.database import ISOLATION_IS_BYPASSED, ISOLATION_RULE


def is_ours(name: str | None, kind: str, _parents: object) -> bool:
    """Leave out the monthly partitions, which are made as readings arrive."""
    return not (kind == "table" and re.search(r"_\d{4}_\d{2}$", name or ""))


def render_plain_types(kind: str, item: object, _context: object) -> str | Literal[False]:
    """Keep SQLModel's own types out of revisions, which must run unchanged under later releases of it."""
    plain = {"AutoString": "sa.String()", "UTCDateTime": "sa.DateTime(timezone=True)"}
    return plain.get(type(item).__name__) or False if kind == "type" else False


def migrate(connection: Connection) -> None:
    # Of two replicas that start at once, the second waits here and then finds nothing to do.
    connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('breathzone migrations'))")
    context.configure(
        connection=connection, target_metadata=SQLModel.metadata, include_name=is_ours, render_item=render_plain_types
    )
    context.run_migrations()
    if connection.exec_driver_sql(ISOLATION_IS_BYPASSED).scalar():
        raise PermissionError(ISOLATION_RULE)


async def main() -> None:
    url = context.config.attributes.get("database_url") or os.environ["BREATHZONE_DATABASE_URL"]
    engine = create_async_engine(
        "postgresql+asyncpg://", async_creator=partial(asyncpg.connect, url), poolclass=NullPool
    )
    async with engine.begin() as connection:
        await connection.run_sync(migrate)


asyncio.run(main())
