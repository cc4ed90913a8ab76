import os
from pathlib import Path

import pytest

from tests.support.stack import Stack, running_stack


@pytest.fixture(scope="package")
def own_stack():
    """Apart from the stack that other tests share, unless a developer names theirs."""
    if data_dir := os.environ.get("TEST_DATA_DIR"):
        yield Stack(Path(data_dir))
    else:
        with running_stack(BREATHZONE_HUNG_AFTER_S="20", BREATHZONE_ALLOW_PRIVATE_WEBHOOKS="true") as started:
            yield started


@pytest.fixture
def stack(own_stack):
    own_stack.wait_until_ready()
    return own_stack
