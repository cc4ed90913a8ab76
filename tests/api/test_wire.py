"""Answers whose head is not followed at once by a body still arrive."""

import socket

import httpx
import pytest


@pytest.fixture
def connection(stack):
    url = httpx.URL(stack.url)
    with socket.create_connection((url.host, url.port), timeout=10) as opened:
        yield opened


def test_a_sender_who_waits_for_leave_to_go_on_gets_it(connection, wearer):
    body = b'{"pm25": 5}'
    head = (
        f"POST /readings HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {wearer.device.key}\r\nExpect: 100-continue\r\n"
    )
    connection.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode())
    assert connection.recv(1000) == b"HTTP/1.1 100 Continue\r\n\r\n"
    connection.sendall(body)
    answer = connection.recv(1000)
    assert answer.startswith(b"HTTP/1.1 202") and answer.endswith(b'{"accepted":1,"rejected":[]}')


@pytest.mark.parametrize(
    ("request_bytes", "status"), [(b"nonsense\r\n\r\n", b"400"), (b"HEAD /nowhere HTTP/1.0\r\n\r\n", b"404")]
)
def test_an_answer_is_sent_before_its_connection_is_closed(connection, request_bytes, status):
    connection.sendall(request_bytes)
    assert connection.makefile("rb").read().startswith(b"HTTP/1.1 " + status)
