"""`breathzone backup` and `restore`. PostgreSQL holds everything, model weights included, so a backup is one dump."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click

from breathzone_cli.stack.folder import DataFolder, data_dir_option
from breathzone_cli.stack.servers import postgres_program, private_servers

# A dump holds the grants to this role but not the role, which belongs to the server.
CREATE_TENANT_ROLE = """
DO $$ BEGIN
    IF to_regrole('breathzone_tenant') IS NULL THEN CREATE ROLE breathzone_tenant NOLOGIN; END IF;
    IF NOT pg_has_role('breathzone_tenant', 'SET') THEN GRANT breathzone_tenant TO CURRENT_USER; END IF;
END $$
"""


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def backup(file: Path, folder: DataFolder) -> None:
    """Save the database to FILE, as it is at one moment. The service may be running or stopped.

    With BREATHZONE_DATABASE_URL set, that database is saved instead of the data folder's.
    """
    if file.exists():
        raise click.ClickException(f"{file} exists already: choose another name.")
    manifest = folder.running()
    url = os.getenv("BREATHZONE_DATABASE_URL") or (manifest and manifest["database_url"])
    if not url and not folder.cluster.exists():
        raise click.ClickException(f"There is no database in {folder.path}.")
    try:
        # The draft is private from the start, and an interrupted dump never passes for a whole one.
        with (
            tempfile.TemporaryDirectory(prefix=".breathzone-", dir=file.parent) as drafts,
            _database(folder, url) as url,
        ):
            draft = Path(drafts, "dump")
            draft.touch(mode=0o600)
            _run("pg_dump", url, "--format=custom", "--compress=zstd", f"--file={draft}")
            draft.rename(file)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from error
    click.echo(f"Saved {file} ({file.stat().st_size / 1e6:.1f} MB). It holds health data, unencrypted.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path))
@data_dir_option
def restore(file: Path, folder: DataFolder) -> None:
    """Load the backup in FILE into an empty data folder. Nothing is ever overwritten.

    With BREATHZONE_DATABASE_URL set, it is loaded into that database instead, which must be empty.
    """
    given_url = os.getenv("BREATHZONE_DATABASE_URL")
    target = "the database at BREATHZONE_DATABASE_URL" if given_url else folder.path
    with _database(folder, given_url) as url:
        if _query(url, "SELECT count(*) FROM pg_stat_user_tables") != "0":
            raise click.ClickException(f"There is data in {target} already: restore into an empty one.")
        _query(url, CREATE_TENANT_ROLE)
        _run("pg_restore", url, "--single-transaction", "--no-owner", str(file))
        _query(url, "ANALYZE")
    click.echo(f"Restored {file} into {target}.")


@contextmanager
def _database(folder: DataFolder, url: str | None) -> Iterator[str]:
    if url:
        yield url
    else:
        with private_servers(folder.path) as servers:
            yield servers.database_url


def _query(url: str, sql: str) -> str:
    return _run("psql", url, "--no-psqlrc", "--tuples-only", f"--command={sql}").strip()


def _run(program: str, url: str, *arguments: str) -> str:
    environment = dict(os.environ)
    if password := urlsplit(url).password:  # Every account on the machine can read a command line.
        environment["PGPASSWORD"] = unquote(password)
        url = url.replace(f":{password}@", "@", 1)
    command: list[str | Path] = [postgres_program(program), "--no-password", f"--dbname={url}", *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(done.stderr.strip() or f"{program} was ended.")
    return done.stdout
