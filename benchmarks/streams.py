"""Apps that are open: each keeps a stream of its wearer's summary, and should soon show every upload."""

import asyncio
import re
import time

from benchmarks import open_loop
from tests.support.client import iso

_MEASURED_AT = re.compile(rb'"measured_at":"([^"]+)"')


class App(asyncio.Protocol):
    """Calls `shown` with the time at which an upload was due, once the screen has its last reading."""

    def __init__(self, member, shown):
        self.member, self.shown, self.awaited, self.is_open = member, shown, [], False

    async def open(self, port):
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)

    def expect(self, last_reading_s, due):
        self.awaited.append((iso(last_reading_s).encode(), due))

    def connection_made(self, transport):
        self.transport = transport
        transport.write(open_loop.get(f"/users/{self.member.user_id}/events", self.member.phone_key))

    def connection_lost(self, _error):
        self.is_open = False

    def data_received(self, data):
        self.is_open |= data.startswith(b"HTTP/1.1 200")
        if self.awaited and (times := _MEASURED_AT.findall(data)):
            while self.awaited and self.awaited[0][0] <= times[-1]:
                self.shown(self.awaited.pop(0)[1], time.time())
