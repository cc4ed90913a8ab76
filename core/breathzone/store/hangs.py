"""Keep a worker that hangs inside a transaction from holding up the others.

Readiness shows it after a quarter of `hung_after_s`, PostgreSQL frees its locks after half, and `serve` replaces it.
"""

from datetime import timedelta

from breathzone.store.database import Connection

# A job or a fold that waits this long for a lock gives way, and is tried again.
LOCK_TIMEOUT_S = 5
_WORKER = "breathzone worker"
_IS_STUCK = f"""
SELECT EXISTS (
    SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = '{_WORKER}'
        AND backend_xid IS NOT NULL AND wait_event_type = 'Client' AND state_change < now() - $1::interval
)
"""


def worker_limits(hung_after_s: float) -> dict[str, str]:
    """Return PostgreSQL's settings for a worker's connections."""
    silence_ms = str(round(hung_after_s * 1000 / 2))
    return {
        "application_name": _WORKER,
        "lock_timeout": f"{LOCK_TIMEOUT_S}s",
        "idle_in_transaction_session_timeout": silence_ms,
        # For one that stops reading in the middle of a result.
        "tcp_user_timeout": silence_ms,
    }


async def is_a_worker_stuck(connection: Connection, hung_after_s: float) -> bool:
    return bool(await connection.fetchval(_IS_STUCK, timedelta(seconds=hung_after_s / 4)))
