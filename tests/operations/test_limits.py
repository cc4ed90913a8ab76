"""Bodies past a limit, and too many of them at once, against an API whose peak memory is its own."""

import gzip
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from breathzone.accounts.keys.keyring import BURST_S
from breathzone_api.bodies import MAX_HELD_BYTES, MAX_HELD_BYTES_A_TENANT
from tests.operations.replicas import api_replica
from tests.support.client import Wearer, eventually

MIB = 2**20
GZIP = {"Content-Encoding": "gzip"}
RATE = 5
READING = b'{"pm25": 5}'


@pytest.fixture(scope="module")
def api(stack):
    with api_replica(stack, BREATHZONE_REQUESTS_PER_SECOND=str(RATE), BREATHZONE_LOG_LEVEL="WARNING") as replica:
        yield replica


@pytest.fixture
def wearer(api):
    return Wearer(api.admin.new_tenant())


@pytest.fixture
def peak_growth(api):
    """Give a way to ask how far the API's memory has been above where it began this test."""
    process = Path(f"/proc/{api.process.pid}")

    def resident(field):
        return 1024 * int(re.search(rf"{field}:\s*(\d+)", (process / "status").read_text())[1])

    before = resident("VmRSS")
    return lambda: resident("VmHWM") - before


def test_bodies_past_a_limit_are_refused_in_little_memory(wearer, peak_growth):
    bomb = gzip.compress(b" " * 64 * MIB) * 32
    cases = [
        (b" " * (16 * MIB + 1), {}, 413),
        (bomb, GZIP, 413),
        (b"[" * 190_000, {}, 400),
        (b'{"a":' * 190_000, {}, 400),
        (b"[" * 15 * MIB, {}, 413),
        (b"[" + b"{}," * 5 * MIB + b"{}]", {}, 413),
        (b"[" + b"1," * 7 * MIB + b"1]", {}, 413),
    ]
    for body, headers, status in cases:
        assert wearer.device.call("POST", "/readings", body, headers).status_code == status, body[:20]
    ingest = wearer.tenant.using(wearer.tenant.post("/ingest-keys")["key"])
    for client, path in [(wearer.tenant, "/users"), (ingest, "/ingest/tts")]:
        assert client.call("POST", path, bomb[:200_000], GZIP).status_code == 413, path
        assert client.call("POST", path, b'{"a":' * 190_000).status_code == 400, path
    for body, headers, status in [(bomb[:60_000], GZIP, 413), (b'{"a":' * 13_000, {}, 400), (b" " * 70_000, {}, 413)]:
        assert ingest.using(None).call("POST", "/pairings/redeem", body, headers).status_code == status
    assert peak_growth() < 128 * MIB


def test_a_body_of_unstated_length_is_refused_at_the_limit(api, wearer):
    parts = (b" " * MIB for _ in range(17))
    answer = api.http.post("/readings", content=parts, headers={"Authorization": f"Bearer {wearer.device.key}"})
    assert answer.status_code == 413


def test_many_compressed_bodies_at_once_stay_bounded(wearer, peak_growth):
    """Together they unzip to 900 MiB."""
    body = gzip.compress(READING + b" " * 15 * MIB)
    with ThreadPoolExecutor(60) as threads:
        answers = list(threads.map(lambda _: wearer.device.call("POST", "/readings", body, GZIP), range(60)))
    assert {202} <= {answer.status_code for answer in answers} <= {202, 503}
    assert peak_growth() < MAX_HELD_BYTES + 128 * MIB


def test_one_tenants_stalled_uploads_stay_bounded_and_leave_room_for_others(api, wearer, peak_growth):
    large = READING + b" " * 15 * MIB
    head = f"POST /readings HTTP/1.1\r\nHost: api\r\nAuthorization: Bearer {wearer.device.key}\r\n"
    with ExitStack() as stalled:
        for _ in range(2 * MAX_HELD_BYTES_A_TENANT // len(large)):
            connection = stalled.enter_context(socket.create_connection(api.address))
            connection.sendall(f"{head}Content-Length: {len(large) + 1}\r\n\r\n".encode() + large)
        refused = wearer.device.call("POST", "/readings", large)
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "2")
        wearer.device.post("/readings", READING)
        Wearer(api.admin.new_tenant()).device.post("/readings", large)
    eventually(lambda: wearer.device.post("/readings", large))
    assert peak_growth() < MAX_HELD_BYTES + 128 * MIB


def test_the_rate_limit_is_by_key_and_not_by_address(api, wearer):
    other_key = wearer.tenant.using(wearer.tenant.post("/keys")["key"])
    answers = (wearer.tenant.call("GET", "/limit-presets") for _ in range(100 * RATE * BURST_S))
    allowed, refused = next((count, answer) for count, answer in enumerate(answers) if answer.status_code != 200)
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
    assert allowed >= RATE * BURST_S - 5
    for _ in range(RATE):
        other_key.get("/limit-presets")
        wearer.device.post("/readings", READING)
