"""Every table. Importing any of them completes `SQLModel.metadata`."""

from breathzone.tables import accounts, alerts, delivery, devices, jobs, measurements, models, pairings

__all__ = ["accounts", "alerts", "delivery", "devices", "jobs", "measurements", "models", "pairings"]
