"""Programs from conda-forge, kept in one cache that every data folder shares."""

import asyncio
import fcntl
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import click
import platformdirs


def install(name: str, specs: Sequence[str]) -> Path:
    """Return the prefix that holds `specs`, such as `["postgresql=18"]`. Only the first call needs the network."""
    # Under root, PostgreSQL runs as another account, which cannot enter root's home.
    cache = (platformdirs.site_cache_path if os.geteuid() == 0 else platformdirs.user_cache_path)("breathzone")
    prefix, wanted = cache / name, "\n".join(specs)
    receipt = prefix / "installed.txt"
    previous_umask = os.umask(0o022)
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with (cache / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not receipt.exists() or receipt.read_text() != wanted:
                click.echo(f"Downloading {', '.join(specs)} from conda-forge into {prefix} (once)", err=True)
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_download(specs, prefix, cache / "downloads"))
                receipt.write_text(wanted)
    finally:
        os.umask(previous_umask)
    return prefix


async def _download(specs: Sequence[str], prefix: Path, downloads: Path) -> None:
    import rattler  # A warm start never pays for this import.

    try:
        gateway = rattler.Gateway(cache_dir=downloads / "index", show_progress=True)
        records = await rattler.solve(["conda-forge"], specs, gateway, virtual_packages=rattler.VirtualPackage.detect())
        await rattler.install(records, prefix, cache_dir=downloads / "packages")
    except Exception as error:  # rattler's errors share no base class.
        raise click.ClickException(f"Could not get {', '.join(specs)} from conda-forge: {error}") from error
