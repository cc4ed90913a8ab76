"""Identifiers that sort in the order in which they were made."""

from uuid import UUID

from uuid_utils.compat import uuid7


def new_id() -> UUID:
    """Return a version 7 UUID. One process's are in strict order, and different processes' to the millisecond."""
    return uuid7()
