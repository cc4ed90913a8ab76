"""Which failures pass by themselves."""

import asyncpg
from sqlalchemy import exc as sqlalchemy_errors

from breathzone.kit.errors import Unavailable

_TRANSIENT = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.TransactionRollbackError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.LockNotAvailableError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    asyncpg.InterfaceError,
    # Raised by a connection that was idle when the server announced its end.
    asyncpg.InternalClientError,
    sqlalchemy_errors.TimeoutError,
    Unavailable,
)


def is_transient(error: BaseException | None) -> bool:
    """Tell whether a part was unreachable or busy, so that the same work may succeed later."""
    while error is not None:
        if isinstance(error, _TRANSIENT) and not isinstance(error, ValueError):
            return True
        error = error.__cause__
    return False
