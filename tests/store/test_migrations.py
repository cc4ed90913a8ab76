import subprocess
import sys

import pytest
from alembic import command

from breathzone_migrations.upgrade import alembic_config

UPGRADE = (
    "import sys; from breathzone_migrations.upgrade import upgrade; print(flush=True); input(); upgrade(sys.argv[1])"
)


@pytest.fixture
def empty_database_url(stack):
    stack.sql("CREATE DATABASE migrations_test")
    yield stack.database_url.replace("/breathzone?", "/migrations_test?")
    stack.sql("DROP DATABASE migrations_test WITH (FORCE)")


def test_two_replicas_migrate_at_once_to_what_the_tables_say(empty_database_url):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    replicas = [subprocess.Popen([sys.executable, "-c", UPGRADE, empty_database_url], **pipes) for _ in range(2)]
    for replica in replicas:
        replica.stdout.readline()
    for replica in replicas:
        replica.stdin.write(b"\n")
        replica.stdin.close()
    assert [replica.wait(120) for replica in replicas] == [0, 0]
    command.check(alembic_config(empty_database_url))
