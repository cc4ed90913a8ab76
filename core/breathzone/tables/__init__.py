"""Every table. Importing any of them completes `SQLModel.metadata`."""

from breathzone.tables import accounts, devices, jobs, measurements, models, pairings

__all__ = ["accounts", "devices", "jobs", "measurements", "models", "pairings"]
