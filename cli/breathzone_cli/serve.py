"""`breathzone serve`: every part on one machine, under one supervisor."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from threading import Thread
from types import FrameType

import click

from breathzone_cli.demo import feed
from breathzone_cli.roles import WORKERS, check_settings
from breathzone_cli.stack.folder import DataFolder, Manifest, data_dir_option, write_private
from breathzone_cli.stack.network import call, host_option, listen, local_url, readiness, workers_option
from breathzone_cli.stack.servers import Servers, running_servers
from breathzone_cli.stack.supervisor import Part, Supervisor, supervising

BREATHZONE = (sys.executable, "-m", "breathzone_cli")
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@click.command()
@data_dir_option
@host_option
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="The API's port; 0 for any free one.")
@workers_option
@click.option(
    "--demo", is_flag=True, help="Add a tenant of simulated wearers, with a day of history and live readings."
)
def command(folder: DataFolder, host: str, port: int, workers: int, demo: bool) -> None:
    """Start and supervise the whole service, until Ctrl-C or SIGTERM.

    PostgreSQL and Redis run privately from the data folder, unless BREATHZONE_DATABASE_URL or BREATHZONE_REDIS_URL
    names a server of yours.
    """
    for number in STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # Respect nohup.
            signal.signal(number, _interrupt)
    with (
        suppress(KeyboardInterrupt),
        supervising(folder) as supervisor,
        # The supervisor holds the socket, so that uploads wait through a restart of the API instead of being refused.
        listen(host, port) as listener,
        running_servers(supervisor, os.getenv("BREATHZONE_DATABASE_URL"), os.getenv("BREATHZONE_REDIS_URL")) as servers,
    ):
        _run_roles(supervisor, servers, listener, workers, demo)


def _run_roles(supervisor: Supervisor, servers: Servers, listener: socket.socket, workers: int, demo: bool) -> None:
    folder, url = supervisor.folder, local_url(listener)
    with listen("127.0.0.1", 0) as spare:
        models_url, models_port = local_url(spare), spare.getsockname()[1]
    given_key = os.getenv("BREATHZONE_ADMIN_KEY")
    admin_key = given_key or folder.secret("admin-key")
    admin_key_source = "BREATHZONE_ADMIN_KEY" if given_key else folder.path / "admin-key"
    os.environ.update(
        BREATHZONE_DATABASE_URL=servers.database_url,
        BREATHZONE_REDIS_URL=servers.redis_url,
        BREATHZONE_ADMIN_KEY=admin_key,
        BREATHZONE_MODELS_URL=models_url,
        BREATHZONE_MODELS_TOKEN=folder.secret("models-token"),
    )
    check_settings()

    def role(name: str, *arguments: str, fds: tuple[int, ...] = (), extra: Mapping[str, str] = {}) -> Part:
        return Part(name, [*BREATHZONE, *arguments], folder.run / name, {**os.environ, **extra}, inherited_fds=fds)

    def publish() -> None:
        manifest = Manifest(
            url=url,
            database_url=servers.database_url,
            redis_url=servers.redis_url,
            models_url=models_url,
            parts=supervisor.pids(),
        )
        with suppress(OSError):  # A full disk must not take the supervisor down with the part that it stopped.
            write_private(folder.manifest, json.dumps(manifest, indent=2))

    models = role("models", "models", f"--port={models_port}", extra={"TMPDIR": str(folder.run / "models")})
    others = [
        role("api", "api", f"--fd={listener.fileno()}", f"--workers={workers}", fds=(listener.fileno(),)),
        *(role(kind, "worker", kind) for kind in WORKERS),
        role("scheduler", "scheduler", "--schedule=schedule"),
        *([role("mqtt", "mqtt")] if os.getenv("BREATHZONE_MQTT_SUBSCRIPTIONS") else []),
    ]
    click.echo(f"Starting from {folder.path}", err=True)
    with supervisor.running([models]):  # The slowest to load, so it gets a head start.
        _migrate(folder)
        supervisor.on_change = publish
        with supervisor.running(others):
            _wait_until_ready(supervisor, url)
            places = {"admin key": admin_key_source, "logs": folder.log("api").parent}
            if not demo and (link := _setup_link(url, admin_key)):
                places["start here"] = link
            click.echo(f"Breathzone is ready at {url}" + "".join(f"\n  {name:<10} {at}" for name, at in places.items()))
            if demo:
                Thread(target=feed.run, args=(url, admin_key, folder.path / "demo"), daemon=True).start()
            while True:
                supervisor.tend()
                time.sleep(0.2)


def _migrate(folder: DataFolder) -> None:
    with folder.log("migrate").open("wb") as log:
        migration = subprocess.run([*BREATHZONE, "migrate"], cwd=folder.run, stdout=log, stderr=log)
    if migration.returncode:
        lines = folder.log("migrate").read_text(errors="replace").strip().splitlines() or ["The migration was ended."]
        raise click.ClickException(f"{lines[-1].removeprefix('Error: ')} (see {folder.log('migrate')})")


def _wait_until_ready(supervisor: Supervisor, url: str) -> None:
    announced: list[str] = []

    def ready() -> bool:
        waiting = [name for name, answers in readiness(url).items() if not answers]
        if waiting and waiting != announced:
            click.echo(f"Waiting for {', '.join(waiting)}", err=True)
            announced[:] = waiting
        return not waiting

    supervisor.wait_until(ready)


def _setup_link(url: str, admin_key: str) -> str | None:
    """Return the link that makes the first tenant, while there is none."""
    with suppress(OSError):  # The supervisor replaces an API that has just died, and must not die with it.
        status, answer = call("POST", f"{url}/admin/setup-links", admin_key)
        if status == HTTPStatus.CREATED:
            return str(answer["url"])
    return None


def _interrupt(_number: int, _frame: FrameType | None) -> None:
    for number in STOP_SIGNALS:  # A second signal must not cut the shutdown short.
        signal.signal(number, signal.SIG_IGN)
    with suppress(OSError):  # After a hang-up there is no terminal.
        os.write(sys.stderr.fileno(), b"Stopping\n")
    raise KeyboardInterrupt
