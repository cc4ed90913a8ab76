"""The data folder: what lies where, and who may use it."""

import fcntl
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

import click
import platformdirs

data_dir_option = click.option(
    "--data-dir",
    "folder",
    envvar="BREATHZONE_DATA_DIR",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=platformdirs.user_data_path("breathzone"),
    callback=lambda _context, _option, path: DataFolder(path),
    help="Holds the database, the admin key and the logs.",
)


class Manifest(TypedDict):
    """Where a running stack listens, and the process id of each part."""

    url: str
    database_url: str
    redis_url: str
    models_url: str
    parts: dict[str, int]


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def cluster(self) -> Path:
        return self.path / "postgres"

    @property
    def run(self) -> Path:
        return self.path / "run"

    @property
    def manifest(self) -> Path:
        return self.run / "parts.json"

    def log(self, part: str) -> Path:
        return self.path / "logs" / f"{part}.log"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Create the folder and keep other stacks out of it. The kernel frees the lock however its holder ends."""
        try:
            for folder in (self.path, self.run, self.path / "logs"):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = (self.run / "lock").open("w")
        except OSError as error:
            raise click.ClickException(f"Cannot use {self.path} as the data folder: {error.strerror}.") from error
        with lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise click.ClickException(
                    f"The data folder {self.path} is in use by another Breathzone: stop it, or pass another --data-dir."
                ) from None
            self.manifest.unlink(missing_ok=True)
            try:
                yield
            finally:
                self.manifest.unlink(missing_ok=True)

    def running(self) -> Manifest | None:
        """The manifest of the stack that serves this folder now. One left by a hard kill does not count."""
        try:
            with (self.run / "lock").open() as lock:
                try:
                    fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
                except BlockingIOError:
                    manifest: Manifest = json.loads(self.manifest.read_text())
                    return manifest
        except FileNotFoundError:
            pass
        except OSError as error:
            raise click.ClickException(f"Cannot read the data folder {self.path}: {error.strerror}.") from error
        return None

    def secret(self, name: str) -> str:
        """A random secret, made on first use and kept in the file `name`."""
        file = self.path / name
        if not file.exists():
            write_private(file, secrets.token_hex(24) + "\n")
        return file.read_text().strip()


def write_private(file: Path, text: str) -> None:
    """Replace `file` in one step with one that only its owner can read."""
    draft = file.with_name(f".{file.name}.new")
    with open(draft, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as output:
        output.write(text)
        output.flush()
        os.fsync(output.fileno())
    draft.replace(file)
