"""What each part of a running stack has used."""

from contextlib import suppress

import psutil


def _trees(stack):
    for name, pid in stack.manifest["parts"].items():
        root = psutil.Process(pid)
        yield name, [root, *root.children(recursive=True)]


def cpu_seconds(stack):
    used = {}
    for name, processes in _trees(stack):
        used[name] = 0
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                used[name] += sum(process.cpu_times()[:4])
    return used


def memory_bytes(stack):
    """Proportional set size, which counts shared pages once. The supervisor is included."""
    supervisor, total = psutil.Process(stack.manifest["parts"]["api"]).parent(), 0
    for process in [supervisor, *supervisor.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total


def wal_bytes(stack):
    return int(stack.sql("SELECT pg_current_wal_lsn() - '0/0'")[0][0])


def stored_readings(stack, tenant_ids):
    query = "SELECT coalesce(sum(octet_length(rows)), 0) / 16 FROM blocks WHERE tenant_id = ANY($1)"
    return stack.sql(query, list(tenant_ids))[0][0]
