"""The `breathzone` command. A subcommand's module is imported only when it runs, so that `--help` is instant."""

import pkgutil

import click

# Section, then command name, then (where it lives in this package, its line in `--help`).
SECTIONS = {
    "Run everything on this machine": {
        "serve": ("serve:command", "Start and supervise the whole service."),
        "status": ("status:command", "Show which parts are running and ready."),
        "backup": ("backups:backup", "Save the database to one file."),
        "restore": ("backups:restore", "Load a backup into an empty data folder."),
    },
    "Run one role": {
        "migrate": ("roles:migrate", "Bring the database schema up to date."),
        "api": ("roles:api", "Serve the HTTP API and the web app."),
        "worker": ("roles:worker", "Fold readings, run jobs or train models."),
        "scheduler": ("roles:scheduler", "Trigger periodic work (run exactly one)."),
        "models": ("roles:models", "Serve the forecast models."),
    },
    "Bring readings in": {
        "import": ("imports:command", "Upload a sensor's files."),
        "mqtt": ("mqtt:command", "Relay readings from MQTT brokers."),
    },
    "Research": {
        "analyze": ("research:analyze", "Describe a PM2.5 series."),
        "train": ("research:train", "Train a forecast model on your data."),
        "tune": ("research:tune", "Search for a model's best settings."),
        "evaluate": ("research:evaluate", "Score forecasts against baselines."),
        "rebuild-weights": ("weights:command", "Train the shipped minute model again."),
    },
}
TARGETS = {name: target for commands in SECTIONS.values() for name, (target, _) in commands.items()}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(TARGETS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in TARGETS:
            return None
        command: click.Command = pkgutil.resolve_name(f"breathzone_cli.{TARGETS[cmd_name]}")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name, summary) for name, (_, summary) in commands.items()])


@click.group(
    "breathzone", cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(package_name="breathzone")
def main() -> None:
    """Personal PM2.5 exposure and forecasts from wearable sensors."""
