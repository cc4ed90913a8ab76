"""Find and end the processes of a part, even after their parent has died.

Process groups do not do this job: the children of PostgreSQL and of BentoML each start a session of their own. So each
part has a working folder to itself, and a record of its first process. Run as a program, this module is the watchdog
that ends every part once the supervisor has gone.
"""

import json
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

RECORD_SUFFIX = ".process"


def remember(record: Path, folder: Path, program: str, pid: int | None = None) -> None:
    """Call this before a part starts, and again with its id, so that a kill at no moment can leave it unrecorded."""
    started = psutil.Process(pid).create_time() if pid else None
    draft = record.with_suffix(".new")
    with suppress(OSError):  # A full disk must not stop the supervisor.
        draft.write_text(json.dumps([pid, started, str(folder), program]))
        draft.replace(record)


def end(*records: Path) -> None:
    """Kill whatever is left of the parts in `records`, and wait until it has gone."""
    parts = {}
    for record in records:  # All are read first, since whoever killed the supervisor may delete its folder next.
        with suppress(FileNotFoundError, ValueError):  # A power cut can leave a record empty, and leaves no process.
            parts[record] = json.loads(record.read_text())
    for record, (pid, started, folder, program) in parts.items():
        if Path(folder).is_relative_to(record.parent.parent):  # If not, this is a copy of a folder that may be in use.
            _end_part(pid, started, folder, program)
        record.unlink(missing_ok=True)


def end_all(run_folder: Path) -> None:
    end(*run_folder.glob(f"*{RECORD_SUFFIX}"))


def _end_part(pid: int | None, started: float | None, folder: str, program: str) -> None:
    found = _working_in(folder, program)
    with suppress(psutil.Error):
        first = psutil.Process(pid)
        if first.create_time() == started:
            found += [first, *first.children(recursive=True)]
    deadline = time.monotonic() + 10
    while (alive := [process for process in found if _kill(process)]) and time.monotonic() < deadline:
        time.sleep(0.02)
        found = alive + _working_in(folder, program)


def _working_in(folder: str, program: str) -> list[psutil.Process]:
    """The program is checked too, so that an operator's shell in that folder is left alone."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.cwd() == folder and process.exe() == program:
                found.append(process)
    return found


def _kill(process: psutil.Process) -> bool:
    """Return whether the process was still running."""
    try:
        process.kill()
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


if __name__ == "__main__":
    sys.stdin.read()  # Returns when the supervisor's end of the pipe closes, which even SIGKILL brings about.
    end_all(Path(sys.argv[1]))
