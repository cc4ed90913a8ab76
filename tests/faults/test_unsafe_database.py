import subprocess
import sys
from uuid import uuid4

import pytest

from breathzone.kit.errors import Unavailable


@pytest.fixture
def bypassing(stack):
    stack.sql("ALTER ROLE breathzone_tenant BYPASSRLS")
    yield
    stack.sql("ALTER ROLE breathzone_tenant NOBYPASSRLS")


def test_a_tenant_role_that_bypasses_row_level_security_is_refused(stack, bypassing, with_database):
    refusal = subprocess.run([sys.executable, "-m", "breathzone_cli", "migrate"], capture_output=True)
    assert (refusal.returncode, b"BYPASSRLS" in refusal.stderr) == (1, True)

    async def read(database):
        async with database.reading(uuid4()):
            pass

    with pytest.raises(Unavailable, match="unsafely"):
        with_database(read)
