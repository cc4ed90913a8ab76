import signal

import httpx

from tests.cli.history import History
from tests.cli.processes import alive, family, until
from tests.cli.running import breathzone, free_port
from tests.support.stack import Stack, serving


def one_line(result):
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line


def test_status_shows_every_part(stack):
    stack.wait_until_ready()
    status = breathzone("status", "--data-dir", stack.data_dir)
    parts = stack.manifest["parts"]
    assert status.returncode == 0, status.stdout
    assert set(parts) == {"postgres", "redis", "api", "fold", "jobs", "training", "scheduler", "models"}
    assert all(f"{name:<10} {pid}" in status.stdout for name, pid in parts.items())


def test_status_fails_where_nothing_runs(tmp_path):
    assert "not running" in one_line(breathzone("status", "--data-dir", tmp_path))
    assert breathzone("status", "--url", f"http://127.0.0.1:{free_port()}").returncode == 1


def test_a_port_or_folder_in_use_gets_one_line(stack, tmp_path):
    port = httpx.URL(stack.url).port
    assert f"Port {port} is in use" in one_line(breathzone("serve", "--data-dir", tmp_path, "--port", port))
    assert "is in use by another" in one_line(breathzone("serve", "--data-dir", stack.data_dir, "--port", 0))
    assert stack.manifest["parts"]


def test_secrets_are_private_and_in_no_log(stack):
    files = [stack.data_dir / name for name in ("admin-key", "models-token", "run/parts.json")]
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3
    logs = "".join(log.read_text() for log in (stack.data_dir / "logs").iterdir())
    assert not any(file.read_text().strip() in logs for file in files[:2])


def test_a_backup_restores_into_a_service_with_the_same_answers(stack, tmp_path):
    history = History(stack)
    backup, restored = tmp_path / "backup.dump", tmp_path / "restored"
    answers = history.answers(stack)
    assert breathzone("backup", backup, "--data-dir", stack.data_dir).returncode == 0
    assert backup.stat().st_mode & 0o777 == 0o600
    assert "exists already" in one_line(breathzone("backup", backup, "--data-dir", stack.data_dir))

    cut_short = tmp_path / "cut-short.dump"
    cut_short.write_bytes(backup.read_bytes()[:-200])
    assert breathzone("restore", cut_short, "--data-dir", restored).returncode == 1
    assert breathzone("restore", backup, "--data-dir", restored).returncode == 0
    assert "There is data" in one_line(breathzone("restore", backup, "--data-dir", restored))

    with serving(restored) as copy:
        assert history.answers(copy) == answers
        assert str(restored / "admin-key") in copy.output
        assert copy.admin.key not in copy.output

        # A stack of its own is dear, so this one also shows that requests wait through a restart, and Ctrl-C.
        api = family(copy.manifest["parts"]["api"])
        api[0].kill()
        until(lambda: not alive(api))
        History(Stack(restored))  # On a new connection: the old one dies with its process.

        processes = family(copy.process.pid)
        copy.process.send_signal(signal.SIGINT)
        assert copy.process.wait(60) == 0
        assert alive(processes) == []
