"""Private PostgreSQL and Redis servers, on Unix sockets that no other account can reach."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import click

from breathzone_cli.stack.folder import DataFolder
from breathzone_cli.stack.programs import install
from breathzone_cli.stack.supervisor import Part, Supervisor, run_as, supervising

POSTGRES_SETTINGS = {
    "listen_addresses": "",
    "port": "5432",
    "max_connections": "200",
    "shared_buffers": "512MB",
    "max_wal_size": "4GB",
    "jit": "off",
    "autovacuum_naptime": "10s",
    "max_locks_per_transaction": "512",
    "timezone": "UTC",
    "log_timezone": "UTC",
    # A failed statement, its parameters and an error's detail can all quote readings or keys.
    "log_min_error_statement": "panic",
    "log_parameter_max_length": "0",
    "log_error_verbosity": "terse",
}
REDIS_SETTINGS = {
    "port": "0",
    "save": "",
    "appendonly": "no",
    "maxmemory": "512mb",
    "maxmemory-policy": "volatile-lru",  # Cache keys expire and queues do not, so only the cache is evicted.
}


@dataclass(frozen=True)
class Servers:
    database_url: str
    redis_url: str


@contextmanager
def private_servers(data_dir: Path) -> Iterator[Servers]:
    """Run both servers from `data_dir`, with an empty database on first use."""
    with supervising(DataFolder(data_dir.resolve())) as supervisor, running_servers(supervisor) as servers:
        yield servers


@contextmanager
def running_servers(
    supervisor: Supervisor, database_url: str | None = None, redis_url: str | None = None
) -> Iterator[Servers]:
    """Run a private server in place of each URL that is not given, and wait until it answers."""
    folder = supervisor.folder
    with _socket_folder(folder) as sockets:
        parts: list[Part] = []
        checks: list[Callable[[], bool]] = []
        if not database_url:
            database_url = f"postgresql://breathzone@/breathzone?port=5432&host={sockets / 'postgres'}"
            parts.append(_postgres(folder, sockets / "postgres"))
            checks.append(lambda: _postgres_is_ready(folder))
        if not redis_url:
            redis_socket = sockets / "redis" / "redis.sock"
            redis_url = f"unix://{redis_socket}"
            parts.append(_redis(folder, redis_socket))
            checks.append(lambda: _accepts_connections(redis_socket))
        with supervisor.running(parts):
            supervisor.wait_until(lambda: all(check() for check in checks))
            yield Servers(database_url, redis_url)


def postgres_program(name: str) -> Path:
    return install("postgresql-18", ["postgresql=18"]) / "bin" / name


@contextmanager
def _socket_folder(folder: DataFolder) -> Iterator[Path]:
    """A socket's path may have about 100 bytes, which the data folder's own path, or TMPDIR, can exceed."""
    link = folder.run / "sockets"
    with suppress(OSError):  # Left by a hard kill, unless this data folder is a copy of the one that it belongs to.
        if (link / "data").readlink() == folder.path:
            shutil.rmtree(link.readlink())
    link.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(prefix="breathzone-", dir="/tmp") as name:
        sockets = Path(name)
        sockets.chmod(0o711)
        (sockets / "data").symlink_to(folder.path)
        link.symlink_to(sockets)
        try:
            yield sockets
        finally:
            link.unlink(missing_ok=True)


def _postgres(folder: DataFolder, socket_folder: Path) -> Part:
    account = pwd.getpwnam("nobody") if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    if not folder.cluster.exists():
        _create_cluster(folder, account)
    _make_private(socket_folder, account)
    settings = POSTGRES_SETTINGS | {"unix_socket_directories": str(socket_folder)}
    return Part(
        "postgres",
        [postgres_program("postgres"), *(f"--{name}={value}" for name, value in settings.items())],
        folder.cluster,
        _postgres_environment(folder.cluster, account),
        account=account,
        stop_signal=signal.SIGINT,  # A "fast" shutdown, which does not wait for clients.
        stop_timeout_s=40,
        # PostgreSQL would take a zombie, or a stranger with the same process id, for a server that still runs.
        stale_files=[folder.cluster / "postmaster.pid", socket_folder / ".s.PGSQL.5432.lock"],
    )


def _postgres_environment(cluster: Path, account: pwd.struct_passwd | None) -> dict[str, str]:
    """The other account is started inside the cluster and names it that way, so the folders above can stay closed."""
    return {"PGDATA": "/proc/self/cwd" if account else str(cluster), "LC_ALL": "C"}


def _create_cluster(folder: DataFolder, account: pwd.struct_passwd | None) -> None:
    """The cluster gets its name last, so that an interrupted first start leaves nothing half made."""
    initdb, postgres = postgres_program("initdb"), postgres_program("postgres")
    click.echo(f"Creating a database in {folder.path}", err=True)
    draft = folder.cluster.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    _make_private(draft, account)
    locale = ["--encoding=UTF8", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
    steps: list[tuple[list[str | Path], str]] = [
        ([initdb, "--username=breathzone", "--auth-local=trust", "--auth-host=reject", *locale], ""),
        ([postgres, "--single", "--exit_on_error=on", "postgres"], "CREATE DATABASE breathzone"),
    ]
    for command, statement in steps:
        step = subprocess.run(
            command,
            input=statement,
            cwd=draft,
            env=_postgres_environment(draft, account),
            capture_output=True,
            text=True,
            **run_as(account),
        )
        if step.returncode:
            raise click.ClickException(f"Could not create the database: {step.stderr.strip()}")
    draft.rename(folder.cluster)


def _postgres_is_ready(folder: DataFolder) -> bool:
    """The last line of this file is the server's state, which is also what `pg_ctl --wait` reads."""
    try:
        return (folder.cluster / "postmaster.pid").read_text().split()[-1:] == ["ready"]
    except FileNotFoundError:
        return False


def _redis(folder: DataFolder, socket_path: Path) -> Part:
    _make_private(socket_path.parent, None)
    settings = REDIS_SETTINGS | {"unixsocket": str(socket_path)}
    program = install("redis-8", ["redis-server=8"]) / "bin" / "redis-server"
    options = [word for name, value in settings.items() for word in (f"--{name}", value)]
    return Part("redis", [program, *options], folder.run / "redis", {"LC_ALL": "C"})


def _accepts_connections(socket_path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(socket_path)) == 0


def _make_private(folder: Path, owner: pwd.struct_passwd | None) -> None:
    folder.mkdir(mode=0o700)
    if owner:
        os.chown(folder, owner.pw_uid, owner.pw_gid)
