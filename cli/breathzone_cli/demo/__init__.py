"""Simulated wearers for `breathzone serve --demo`."""
