"""Answer concurrent requests for exposure with one transaction and one pass of arithmetic."""

from uuid import UUID

from breathzone.exposure.windows import Exposure, exposures
from breathzone.kit.batch_reads import reading_by_tenant
from breathzone.kit.batching import Batcher
from breathzone.kit.database import Database
from breathzone.kit.errors import NotFound
from breathzone.kit.subjects import Subjects


class ExposureReader:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batcher = Batcher(self._read, max_batch=32, max_waiting=5000)

    async def read(self, tenant_id: UUID, user_id: UUID, at_minute: int) -> Exposure:
        exposure = await self._batcher.submit(at_minute, (tenant_id, user_id))
        if exposure is None:
            raise NotFound("user")
        return exposure

    async def _read(self, at_minute: int, asked: list[tuple[UUID, UUID]]) -> list[Exposure | None]:
        users, slots = Subjects.by_tenant("user", asked)
        async with reading_by_tenant(self._database) as reader:
            found = await exposures(reader, users, at_minute)
        return [found.get(slot) for slot in slots]
