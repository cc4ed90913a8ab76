import asyncio
import os
import pwd
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import asyncpg
import click
import psutil
import pytest
import redis

from breathzone_cli.stack.servers import private_servers
from tests.cli.processes import alive, family, until

HOLDS_SERVERS = """
import pathlib, sys
from breathzone_cli.stack.servers import private_servers
with private_servers(pathlib.Path(sys.argv[1])) as servers:
    print(servers.database_url, flush=True)
    sys.stdin.read()
"""


def query(url, sql):
    async def run():
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetchval(sql)
        finally:
            await connection.close()

    return asyncio.run(run())


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    """Below a closed folder, with a path that is too long for a socket and awkward in a shell."""
    folder = tmp_path_factory.mktemp("servers") / ("it's a long ñame " * 8).strip()
    with private_servers(folder) as servers:
        query(servers.database_url, "CREATE TABLE kept (note text PRIMARY KEY)")
    yield folder
    shutil.rmtree(folder)


@contextmanager
def held_by_another_process(data_dir):
    command = [sys.executable, "-c", HOLDS_SERVERS, data_dir]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
        yield holder, holder.stdout.readline().strip()


def test_the_servers_are_durable_and_private(data_dir):
    with private_servers(data_dir) as servers, redis.from_url(servers.redis_url) as cache:
        shown = [
            query(servers.database_url, f"SHOW {name}") for name in ("fsync", "synchronous_commit", "listen_addresses")
        ]
        assert shown == ["on", "on", ""]
        assert cache.config_get("port") == {"port": "0"}
        socket_folders = [
            Path(servers.database_url.split("host=")[1]),
            Path(servers.redis_url[len("unix://") :]).parent,
        ]
        assert [folder.stat().st_mode & 0o777 for folder in [data_dir, *socket_folders]] == [0o700] * 3
        postgres = psutil.Process(int((data_dir / "postgres/postmaster.pid").read_text().split()[0]))
        assert postgres.uids().effective == (os.geteuid() or pwd.getpwnam("nobody").pw_uid)
    assert not socket_folders[0].parent.exists()


def test_values_stay_out_of_the_database_log(data_dir):
    with private_servers(data_dir) as servers, pytest.raises(asyncpg.UniqueViolationError):
        query(servers.database_url, "INSERT INTO kept VALUES ('private'), ('private')")
    log = (data_dir / "logs/postgres.log").read_text()
    assert "duplicate key" in log
    assert "private" not in log


def test_a_folder_in_use_is_refused(data_dir):
    with private_servers(data_dir), pytest.raises(click.ClickException, match="is in use"), private_servers(data_dir):
        pass


def test_starting_a_copy_leaves_the_original_running(data_dir, tmp_path):
    with private_servers(data_dir) as original:
        shutil.copytree(data_dir / "run", tmp_path / "run", symlinks=True)
        with private_servers(tmp_path):
            assert query(original.database_url, "SELECT 1") == 1


@pytest.mark.parametrize("victims", ["supervisor", "supervisor and watchdog", "everything"])
def test_a_hard_kill_loses_nothing_and_leaves_nothing(data_dir, victims):
    with held_by_another_process(data_dir) as (holder, url):
        query(url, f"INSERT INTO kept VALUES ('{victims}')")
        processes = family(holder.pid)
        watchdog = next(child for child in processes[0].children() if "breathzone_cli.stack.orphans" in child.cmdline())
        chosen = {"supervisor": processes[:1], "supervisor and watchdog": [watchdog, processes[0]]}
        for process in chosen.get(victims, processes):
            with suppress(psutil.NoSuchProcess):
                process.kill()
    if victims == "supervisor":
        until(lambda: not alive(processes))
    with private_servers(data_dir) as servers:
        assert query(servers.database_url, f"SELECT count(*) FROM kept WHERE note = '{victims}'") == 1
        assert alive(processes) == []
    assert not Path(url.split("host=")[1]).exists()
