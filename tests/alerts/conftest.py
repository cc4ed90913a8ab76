import pytest

from tests.support.client import this_minute


@pytest.fixture
def ago():
    now = this_minute()
    return lambda minutes: now - minutes * 60
