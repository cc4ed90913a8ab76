"""A loopback server that stands in for a tenant's endpoint or a push service."""

import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.client import eventually


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes


class Receiver(ThreadingHTTPServer):
    """Answers with each of `statuses` and then 204, while `answering` is set. One may be (status, headers, body)."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.received, self.statuses = [], []
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def answer(self, _request):
        return self.statuses.pop(0) if self.statuses else 204

    def wait_for(self, count):
        def arrived():
            assert len(self.received) >= count
            return list(self.received)

        return eventually(arrived)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        request = Received(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        answer = self.server.answer(request)
        status, headers, text = answer if isinstance(answer, tuple) else (answer, {}, "")
        self.server.received.append(request)
        self.server.answering.wait()
        self.send_response(status)
        for name, value in ({"Location": "/elsewhere"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
