import asyncio

import pytest
from starlette.requests import Request

from breathzone.kit.errors import Malformed
from breathzone_api import bodies


@pytest.mark.parametrize("parts", [0, 1], ids=["before the first byte", "midway"])
def test_a_sender_that_falls_silent_is_not_waited_for(monkeypatch, parts):
    monkeypatch.setattr(bodies, "MAX_SILENCE_S", 0.01)

    async def main():
        messages = asyncio.Queue()
        for _ in range(parts):
            messages.put_nowait({"type": "http.request", "body": b"[", "more_body": True})
        await asyncio.wait_for(bodies.read_body(Request({"type": "http", "headers": []}, messages.get), 100), 10)

    with pytest.raises(Malformed, match="stopped arriving"):
        asyncio.run(main())
