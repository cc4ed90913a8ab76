import subprocess
import sys

import pytest
from click.testing import CliRunner

from breathzone.kit.settings import settings
from breathzone_cli.main import TARGETS, main

SERVERS = {"BREATHZONE_DATABASE_URL": "postgresql:///unused", "BREATHZONE_REDIS_URL": "unix:///unused"}


@pytest.fixture
def unread_settings():
    settings.cache_clear()
    yield
    settings.cache_clear()


def test_help_lists_every_command_and_imports_none():
    listing = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "breathzone_cli", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert all(f"\n  {name} " in listing.stdout for name in TARGETS)
    assert not any(library in listing.stderr for library in ("pydantic", "numpy", "breathzone_cli.stack"))


@pytest.mark.parametrize("name", TARGETS)
def test_every_command_explains_itself(name):
    result = CliRunner().invoke(main, [name, "--help"])
    assert result.exit_code == 0
    assert result.output.startswith(f"Usage: breathzone {name} ")


@pytest.mark.parametrize(
    ("command", "environment", "named"),
    [
        ("migrate", dict.fromkeys(SERVERS), "BREATHZONE_DATABASE_URL"),
        ("scheduler", SERVERS | {"BREATHZONE_LOG_LEVEL": "loud"}, "BREATHZONE_LOG_LEVEL"),
        ("api", SERVERS | {"BREATHZONE_ADMIN_KEY": None}, "BREATHZONE_ADMIN_KEY"),
        ("api", SERVERS | {"BREATHZONE_ADMIN_KEY": "too-short"}, "BREATHZONE_ADMIN_KEY"),
        ("api", SERVERS | {"BREATHZONE_ALLOWED_ORIGINS": "https://example.org"}, "allowed_origins"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(unread_settings, command, environment, named):
    result = CliRunner().invoke(main, [command], env=environment | {"OMP_NUM_THREADS": "1"})
    assert result.exit_code == 1
    assert named in result.output
    assert "too-short" not in result.output
    assert len(result.output.splitlines()) == 1
