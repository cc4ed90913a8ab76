"""The messages that wake workers, on Redis servers of the tests' own."""

import asyncio
import json
import socket
import subprocess
from contextlib import contextmanager

import pytest
from celery.beat import Scheduler
from kombu.exceptions import OperationalError
from redis import Redis

from breathzone.kit.wakeups import DUTIES_QUEUE, MAX_QUEUED, Queue, Wakeups, celery_app
from breathzone_cli.stack.programs import install
from breathzone_workers.runtime import serve_duty
from tests.support.client import eventually


@contextmanager
def redis_server(folder, *options):
    program, path = install("redis-8", ["redis-server=8"]) / "bin/redis-server", folder / "r.sock"
    command = [program, "--port", "0", "--save", "", "--unixsocket", path, *map(str, options)]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:

        def started():
            assert path.exists()

        try:
            eventually(started)
            yield path
        finally:
            server.kill()


@pytest.fixture
def url(tmp_path_factory):
    with redis_server(tmp_path_factory.mktemp("r"), "--requirepass", "p@ss/word") as path:
        yield f"unix://:p%40ss%2Fword@{path}?db=3"


def test_wakeups_go_to_the_urls_database_stay_few_and_never_expire_by_a_clock(url):
    async def wake_often():
        wakeups = Wakeups(url)
        for _ in range(3 * MAX_QUEUED):
            wakeups.wake(Queue.FOLD)
            await wakeups.flush()

    asyncio.run(wake_often())
    messages = Redis.from_url(url).lrange("fold", 0, -1)
    assert [json.loads(message)["headers"]["expires"] for message in messages] == [None] * MAX_QUEUED


def test_the_schedule_does_not_fill_a_stopped_workers_queue(url):
    app = celery_app(url)

    async def sweep(_backends): ...

    serve_duty(app, "sweep", sweep, 1)
    scheduler = Scheduler(app)
    for _ in range(3 * MAX_QUEUED):
        scheduler.apply_async(scheduler.schedule["sweep"], producer=scheduler.producer)
    assert Redis.from_url(url).llen(DUTIES_QUEUE) == MAX_QUEUED


def test_the_brokers_certificate_and_name_are_checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("r")
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=r"
    subprocess.run([*request.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=folder, check=True)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]

    def connect(host, query):
        with celery_app(f"rediss://{host}:{port}{query}").connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)

    tls = ["--tls-port", port, "--tls-cert-file", "cert", "--tls-key-file", "key", "--tls-auth-clients", "no"]
    with redis_server(folder, "--bind", "127.0.0.1", *tls):
        connect("127.0.0.1", f"?ssl_ca_certs={folder}/cert")
        for host, query in [("127.0.0.1", ""), ("localhost", f"?ssl_ca_certs={folder}/cert")]:
            with pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
                connect(host, query)
