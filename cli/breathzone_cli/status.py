"""`breathzone status`."""

import sys

import click

from breathzone_cli.stack.folder import DataFolder, data_dir_option
from breathzone_cli.stack.network import readiness


@click.command()
@data_dir_option
@click.option("--url", help="Ask the API at this address instead, wherever it runs.")
def command(folder: DataFolder, url: str | None) -> None:
    """Show which parts are running and ready. Exits with 0 only if the service is ready."""
    process_ids: dict[str, int] = {}
    if not url:
        manifest = folder.running()
        if not manifest:
            raise click.ClickException(f"Breathzone is not running from {folder.path}, or is still starting.")
        url, process_ids = manifest["url"], manifest["parts"]
    answers = readiness((url if "://" in url else f"http://{url}").rstrip("/"))
    ready = all(answers.values())
    click.echo(f"Breathzone at {url} is {'ready' if ready else 'not ready'}")
    for name, answering in answers.items():
        click.echo(f"  {name:<10} {'ready' if answering else 'not answering'}")
    if process_ids:
        click.echo(f"Processes, with logs in {folder.log('api').parent}")
    for name, pid in process_ids.items():
        click.echo(f"  {name:<10} {pid}")
    sys.exit(0 if ready else 1)
