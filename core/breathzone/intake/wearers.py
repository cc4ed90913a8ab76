"""Whose readings a device's are, by their times."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

import numpy as np

from breathzone.kit.arrays import Ints
from breathzone.record.readings.blocks import MINUTE_MS
from breathzone.store.database import Connection

NOBODY = -1

_WEARINGS = """
SELECT start_minute, end_minute, user_id FROM wearings
WHERE tenant_id = $1 AND device_id = $2 AND start_minute < end_minute ORDER BY start_minute
"""


@dataclass
class WearerShare:
    user_id: UUID
    readings: int


@dataclass(frozen=True)
class Wearings:
    """One device's wearers in order, as far as the connection's scope shows them."""

    edges_ms: Ints  # Each wearing's start and end, in turn.
    user_ids: list[UUID]

    @classmethod
    async def of(cls, connection: Connection, tenant_id: UUID, device_id: UUID) -> "Wearings":
        rows = await connection.fetch(_WEARINGS, tenant_id, device_id)
        return cls(np.array([row[:2] for row in rows], np.int64).ravel() * MINUTE_MS, [row[2] for row in rows])

    def places(self, times_ms: Ints) -> Ints:
        """Return for each time its place in `user_ids`, or `NOBODY`."""
        edges_passed = np.searchsorted(self.edges_ms, times_ms, "right")
        return np.where(edges_passed % 2, edges_passed // 2, NOBODY)

    def cover(self, first_ms: int, last_ms: int) -> bool:
        """Say whether somebody had the device all through this time."""
        starts_and_ends = self.edges_ms.clip(first_ms, last_ms + 1).reshape(-1, 2)
        return bool(np.diff(starts_and_ends).sum() > last_ms - first_ms)

    def narrowed(self, first_ms: int, last_ms: int) -> tuple[int, int]:
        """Cut off the ends of this time at which nobody had the device."""
        worn = [(start, end) for start, end in self.edges_ms.clip(first_ms, last_ms).reshape(-1, 2) if start < end]
        return (worn[0][0], worn[-1][1]) if worn else (first_ms, first_ms)

    def shares(self, counts: Counter[int]) -> list[WearerShare]:
        """Sum counts by place into counts by wearer, the earliest first."""
        by_user: Counter[UUID] = Counter()
        for place in sorted(counts.keys() - {NOBODY}):
            by_user[self.user_ids[place]] += counts[place]
        return [WearerShare(*share) for share in by_user.items()]


def counted(places: Ints) -> Counter[int]:
    return Counter(
        {place + NOBODY: count for place, count in enumerate(np.bincount(places - NOBODY).tolist()) if count}
    )
