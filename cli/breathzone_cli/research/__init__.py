"""The researcher's commands."""

from breathzone_cli.research.commands import analyze, evaluate, train, tune

__all__ = ["analyze", "evaluate", "train", "tune"]
