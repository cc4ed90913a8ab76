"""A light HTTP client that sends on schedule whether or not earlier answers have come. wrk cannot."""

import asyncio
from collections import deque

import httptools

MAX_CONNECTIONS = 2000


class _Connection(asyncio.Protocol):
    def __init__(self, pool):
        self.pool, self.parser, self.body, self.answered = pool, httptools.HttpResponseParser(self), b"", None

    def connection_made(self, transport):
        self.transport = transport
        self.pool.release(self)

    def connection_lost(self, _error):
        self.pool.size -= 1
        if self.answered:
            self.answered(0, b"")

    def data_received(self, data):
        self.parser.feed_data(data)

    def on_body(self, body):
        self.body += body

    def on_message_complete(self):
        answered, body, self.answered, self.body = self.answered, self.body, None, b""
        answered(self.parser.get_status_code(), body)
        self.pool.release(self)


class Pool:
    """Keep-alive connections, as a proxy in front of the API would hold."""

    def __init__(self, port):
        self.port, self.size, self.idle, self.waiting, self.opening = port, 0, [], deque(), set()

    def send(self, request, answered):
        self.waiting.append((request, answered))
        while self.idle and self.idle[-1].transport.is_closing():
            self.idle.pop()
        if self.idle:
            self.release(self.idle.pop())
        elif self.size < MAX_CONNECTIONS:
            self.size += 1
            connect = asyncio.get_running_loop().create_connection(lambda: _Connection(self), "127.0.0.1", self.port)
            self.opening.add(asyncio.ensure_future(connect))

    def ask(self, request):
        answer = asyncio.get_running_loop().create_future()
        self.send(request, lambda *response: answer.set_result(response))
        return answer

    def release(self, connection):
        if self.waiting:
            request, connection.answered = self.waiting.popleft()
            connection.transport.write(request)
        else:
            self.idle.append(connection)


def get(path, key):
    return f"GET {path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {key}\r\n\r\n".encode()


def post(path, key, body):
    head = f"POST {path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {key}\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body
