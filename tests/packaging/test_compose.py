"""No Docker engine is needed: the compose file is read, and its commands are run as plain processes."""

import asyncio
import os
import secrets
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import asyncpg
import httpx
import yaml

from breathzone.kit.settings import Settings
from breathzone_cli.stack.network import readiness
from breathzone_cli.stack.servers import POSTGRES_SETTINGS, private_servers
from tests.cli.history import History
from tests.cli.processes import until
from tests.cli.running import free_port
from tests.support.client import Client
from tests.support.stack import BREATHZONE, environment

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]


def test_only_the_api_is_published():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["api"]


def test_no_secret_has_a_default():
    variables = [item for service in SERVICES.values() for item in service["environment"].items()]
    needed = [value for name, value in variables if name.endswith(("KEY", "TOKEN", "PASSWORD", "AUTH"))]
    assert needed
    assert all(value.startswith("${") and value.endswith(":?}") for value in needed)


def test_postgres_is_set_up_as_the_private_one_is():
    given = dict(option.removeprefix("--").split("=") for option in SERVICES["postgres"]["command"][1:])
    assert given == {
        name: value for name, value in POSTGRES_SETTINGS.items() if name not in ("listen_addresses", "port")
    }


def test_every_setting_reaches_the_containers_and_the_manual():
    manual = (ROOT / "docs/deployment.md").read_text()
    variables = [f"BREATHZONE_{name.upper()}" for name in Settings.model_fields]
    assert [name for name in variables if name not in SERVICES["api"]["environment"]] == []
    assert [name for name in variables if f"| `{name}` |" not in manual] == []


@contextmanager
def container(name, home, variables, port=None):
    """Like a container, it gets only the variables that the compose file gives it. It listens on loopback instead."""
    service = SERVICES[name]
    command = service["command"] + (["--host", "127.0.0.1", "--port", str(port)] if port else [])
    given = {key: value for key, value in variables.items() if key in service["environment"]}
    process = subprocess.Popen(
        [BREATHZONE, *command],
        cwd=home,
        env=environment(XDG_STATE_HOME=str(home), TMPDIR=str(home), **given),
        process_group=0,
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class ApiCopy:
    def __init__(self, url, admin_key):
        self.http = httpx.Client(base_url=url, timeout=60, trust_env=False)
        self.admin = Client(self, admin_key)


async def managed_database(superuser_url):
    """What a hosting provider hands out: an owner that may create roles, and is no superuser."""
    connection = await asyncpg.connect(superuser_url)
    await connection.execute("CREATE ROLE customer LOGIN CREATEROLE; ALTER DATABASE breathzone OWNER TO customer")
    await connection.close()
    return superuser_url.replace("//breathzone@", "//customer@")


def test_two_copies_of_each_role_give_the_same_answers(tmp_path):
    admin_key = secrets.token_hex(24)
    with private_servers(tmp_path / "servers") as servers, ExitStack() as containers:
        shared = {
            "BREATHZONE_DATABASE_URL": asyncio.run(managed_database(servers.database_url)),
            "BREATHZONE_REDIS_URL": servers.redis_url,
            "BREATHZONE_MODELS_TOKEN": secrets.token_hex(24),
            "BREATHZONE_ADMIN_KEY": admin_key,
        }
        migrations = [containers.enter_context(container("migrate", tmp_path, shared)) for _ in range(2)]
        assert [migration.wait() for migration in migrations] == [0, 0]

        urls, roles = [], []
        for others in (["fold", "jobs", "scheduler"], ["fold", "training"]):
            ports = {"api": free_port(), "models": free_port()}
            host = shared | {"BREATHZONE_MODELS_URL": f"http://127.0.0.1:{ports['models']}"}
            roles += [
                containers.enter_context(container(name, tmp_path, host, ports.get(name))) for name in [*ports, *others]
            ]
            urls.append(f"http://127.0.0.1:{ports['api']}")

        def ready():
            assert [role.args for role in roles if role.poll() is not None] == []
            return all(all(readiness(url).values()) for url in urls)

        until(ready, seconds=150)

        first, second = (ApiCopy(url, admin_key) for url in urls)
        history = History(first, second)
        assert history.answers(first) == history.answers(second)

        tenant = history.wearer.tenant
        Client(second, tenant.key).finish(tenant.post("/admin/retrain", {"user_id": history.wearer.id}))
        assert history.answers(first) == history.answers(second)
        until(ready)
