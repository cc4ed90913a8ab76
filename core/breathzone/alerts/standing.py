"""All that the rules need to know about a batch of wearers, from one query, as arrays."""

from dataclasses import dataclass
from typing import get_args

import numpy as np

from breathzone.alerts.repository import alerts_since
from breathzone.alerts.schemas import Kind
from breathzone.kit.arrays import Ints, Mask, Records
from breathzone.kit.times import END_MINUTE, time_of
from breathzone.store.database import Connection
from breathzone.store.subjects import BATCH, Subjects

_KINDS = get_args(Kind)
WEARER = np.dtype(
    [
        ("slot", ">i4"),
        ("threshold", ">f8"),
        ("limits_hash", ">i4"),
        ("checked_hash", ">i4"),
        ("settled", ">i4"),
        ("due", ">i4"),
        ("headroom", ">f8"),
    ]
)
_EPISODE = np.dtype(
    [("slot", ">i4"), ("kind", ">i4"), ("level", ">i4"), ("opened", ">i4"), ("closed", ">i4"), ("peak", ">f8")]
)
# Packed, because decoding a record for each wearer would cost more than the rules do.
_STANDING = f"""
SELECT string_agg(
        int4send(place::int - 1) || float8send(alert_pm25) || int4send(wearer.limits_hash)
        || coalesce(checked.packed, '\\x{bytes(20).hex()}'), ''),
    string_agg(episodes.packed, '')
FROM {BATCH} CROSS JOIN LATERAL (
    SELECT episode_pm25 AS alert_pm25, jsonb_hash(limits) AS limits_hash
    FROM user_settings WHERE tenant_id = batch.tenant_id AND id = batch.id OFFSET 0
) AS wearer LEFT JOIN LATERAL (
    SELECT int4send(limits_hash) || int4send(settled_minute) || int4send(due_minute) || float8send(headroom) AS packed
    FROM limit_checks WHERE tenant_id = batch.tenant_id AND user_id = batch.id OFFSET 0
) AS checked ON true LEFT JOIN LATERAL (
    SELECT string_agg(
        int4send(place::int - 1) || int4send(array_position(ARRAY{list(_KINDS)}, kind::text) - 1) || int4send(level)
        || int4send(first_minute(opened_at)) || int4send(coalesce(first_minute(closed_at), {END_MINUTE}))
        || float8send(coalesce(peak, 0)), '') AS packed
    FROM ({alerts_since("batch.tenant_id", "batch.id", "$3")}) AS alert
) AS episodes ON true
"""


@dataclass(frozen=True)
class Standing:
    """`wearers` is by slot. A wearer who no longer exists has a threshold that nothing reaches."""

    wearers: Records
    episodes: Records

    def latest(self, *kinds: Kind) -> Records:
        """Return, by slot, the episode of these kinds that is open or closed last. It is all zeros if there is none."""
        own = self.episodes[np.isin(self.episodes["kind"], [_KINDS.index(kind) for kind in kinds])]
        own = own[np.argsort(own["closed"])]
        latest = np.zeros(len(self.wearers), _EPISODE)
        latest[own["slot"]] = own
        return latest

    def has_open(self, kind: Kind) -> Mask:
        is_open: Mask = self.latest(kind)["closed"] == END_MINUTE
        return is_open


async def load_standing(connection: Connection, users: Subjects, since_minute: int) -> Standing:
    """Leave out the episodes that closed before `since_minute`."""
    [(packed, episodes)] = await connection.fetch(_STANDING, users.tenant_ids, users.ids, time_of(since_minute))
    found = np.frombuffer(packed or b"", WEARER)
    slots: Ints = found["slot"]
    wearers = np.zeros(len(users), WEARER)
    wearers["threshold"] = np.inf
    wearers[slots] = found
    return Standing(wearers, np.frombuffer(episodes or b"", _EPISODE))
