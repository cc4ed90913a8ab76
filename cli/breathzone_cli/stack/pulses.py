"""Notice a process that has stopped giving its sign of life."""

import time
from contextlib import suppress
from pathlib import Path

import psutil

from breathzone.kit.pulse import SUFFIX


class Pulses:
    """Those of one part. Silence is timed here, so that neither a changed clock nor a suspend counts."""

    def __init__(self) -> None:
        self._seen: dict[tuple[Path, int], float] = {}

    def has_stopped(self, folder: Path, first_pid: int) -> bool:
        now, earlier, self._seen = time.monotonic(), self._seen, {}
        for file in folder.glob(f"*{SUFFIX}"):
            with suppress(OSError, ValueError):
                touch = file, file.stat().st_mtime_ns
                self._seen[touch] = earlier.get(touch, now)
                if now - self._seen[touch] > float(file.read_text()):
                    if _is_in_family(int(file.stem), first_pid):
                        return True
                    file.unlink()
        return False


def _is_in_family(pid: int, first_pid: int) -> bool:
    with suppress(psutil.Error):
        first = psutil.Process(first_pid)
        return pid in [process.pid for process in [first, *first.children(recursive=True)]]
    return False
