"""Bring a database up to date."""

from alembic import command
from alembic.config import Config


def alembic_config(database_url: str) -> Config:
    # As an attribute, because an option would take a password's % for interpolation.
    config = Config(attributes={"database_url": database_url})
    config.set_main_option("script_location", "breathzone_migrations:.")
    return config


def upgrade(database_url: str) -> None:
    command.upgrade(alembic_config(database_url), "head")
