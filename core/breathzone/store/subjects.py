"""A batch of devices or users, addressed by position."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from breathzone.kit.arrays import Ints
from breathzone.kit.times import END_MINUTE

SubjectKind = Literal["user", "device"]

# Selects a batch, passed as the first two parameters, with each row's position as `place - 1`.
# `OFFSET 0` in a lateral subquery keeps it one index look-up a row: see "SQL for a batch" in docs/architecture.md.
BATCH = "unnest($1::uuid[], $2::uuid[]) WITH ORDINALITY AS batch (tenant_id, id, place)"


@dataclass(frozen=True, slots=True)
class Subjects:
    """A subject's position is its slot. `slot * END_MINUTE + minute` is a minute key, by which a whole batch sorts."""

    kind: SubjectKind
    tenant_ids: Sequence[UUID]
    ids: Sequence[UUID]

    @classmethod
    def of(cls, kind: SubjectKind, tenant_id: UUID, ids: Sequence[UUID]) -> "Subjects":
        return cls(kind, [tenant_id] * len(ids), ids)

    @classmethod
    def by_tenant(cls, kind: SubjectKind, asked: Sequence[tuple[UUID, UUID]]) -> tuple["Subjects", list[int]]:
        """Return the distinct (tenant id, id) pairs with each tenant's together, and the slot of each pair asked."""
        distinct = sorted(set(asked), key=lambda pair: pair[0].bytes)
        slots = {pair: slot for slot, pair in enumerate(distinct)}
        return cls(kind, *zip(*distinct, strict=True)), [slots[pair] for pair in asked]

    def __len__(self) -> int:
        return len(self.ids)

    def take(self, slots: Iterable[int]) -> "Subjects":
        chosen = list(slots)
        return Subjects(self.kind, [self.tenant_ids[slot] for slot in chosen], [self.ids[slot] for slot in chosen])

    def locate(self, minute_keys: Ints) -> tuple[Sequence[UUID], Sequence[UUID], list[int]]:
        """Return the tenant ids, ids and minutes of these keys, as query parameters."""
        owners = self.take((minute_keys // END_MINUTE).tolist())
        return owners.tenant_ids, owners.ids, (minute_keys % END_MINUTE).tolist()
