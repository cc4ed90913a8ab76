from contextlib import ExitStack

import pytest

from tests.support.receiver import Receiver


@pytest.fixture
def listen():
    """Give a tenant a webhook and its receiver. The webhook goes first, so that no retry outlives the receiver."""
    with ExitStack() as cleanup:

        def add(tenant, **options):
            receiver = cleanup.enter_context(Receiver())
            receiver.webhook = tenant.post("/webhooks", {"url": f"{receiver.url}?token=t0ps3cret"} | options)
            receiver.path = f"/webhooks/{receiver.webhook['id']}"
            cleanup.callback(tenant.call, "DELETE", receiver.path)
            return receiver

        yield add
