"""The time that is excluded for each person, whether by their own exclusions or by those of a device that they wore."""

from uuid import UUID

import numpy as np

from breathzone.kit.arrays import Mask
from breathzone.store.batch_reads import BatchReader
from breathzone.store.database import Transaction
from breathzone.store.subjects import BATCH, Subjects

Spans = list[tuple[int, int]]

_EXCLUDED = f"""
SELECT place - 1, start_minute, end_minute FROM {BATCH}, LATERAL (
    SELECT * FROM excluded_time
    WHERE tenant_id = batch.tenant_id AND user_id = batch.id AND end_minute > $3 AND start_minute < $4 OFFSET 0
) AS excluded
"""
_FORGET = """
UPDATE exclusions SET reason = NULL
WHERE tenant_id = $1 AND id IN (SELECT id FROM excluded_time WHERE tenant_id = $1 AND user_id = $2)
"""


async def load_excluded(reader: BatchReader, users: Subjects, start_minute: int, end_minute: int) -> dict[int, Spans]:
    """Return, by slot, the excluded spans that touch these minutes. They may overlap."""
    spans: dict[int, Spans] = {}
    for slot, start, end in await reader.fetch(_EXCLUDED, users.tenant_ids, users.ids, start_minute, end_minute):
        spans.setdefault(slot, []).append((start, end))
    return spans


def covered(spans: Spans, start_minute: int, end_minute: int) -> Mask:
    """Say for each of these minutes whether it is in one of the spans."""
    mask = np.zeros(end_minute - start_minute, np.bool_)
    for start, end in spans:
        mask[max(start - start_minute, 0) : max(end - start_minute, 0)] = True
    return mask


async def forget_exclusions(transaction: Transaction, user_id: UUID) -> None:
    """Call before erasing a user. An exclusion of their device stays, and its reason, which may name them, goes."""
    async with transaction.whole_tenant():
        await transaction.connection.execute(_FORGET, transaction.tenant_id, user_id)
