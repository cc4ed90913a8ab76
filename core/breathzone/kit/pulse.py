"""A process's sign of life to the supervisor that started it: a file, named by its id, that it keeps touching."""

import os
from contextlib import suppress
from pathlib import Path

FOLDER_VARIABLE = "BREATHZONE_PULSE_FOLDER"
SUFFIX = ".pulse"


def pulse(hung_after_s: float) -> None:
    """The file says how long a silence means that this process hangs. With no supervisor, nothing is written."""
    if folder := os.environ.get(FOLDER_VARIABLE):
        file = Path(folder, f"{os.getpid()}{SUFFIX}")
        with suppress(OSError):  # A full disk.
            if file.exists():
                file.touch()
            else:
                file.write_text(str(hung_after_s))
