"""Answer concurrent requests for exposure with one query and one pass of arithmetic."""

from uuid import UUID

from breathzone.exposure.windows import Exposure, exposures
from breathzone.kit.batching import Batcher
from breathzone.kit.database import Database
from breathzone.kit.errors import NotFound
from breathzone.kit.subjects import Subjects


class ExposureReader:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batcher = Batcher(self._read, max_batch=32, max_waiting=5000)

    async def read(self, tenant_id: UUID, user_id: UUID, at_minute: int) -> Exposure:
        exposure = await self._batcher.submit((tenant_id, at_minute), user_id)
        if exposure is None:
            raise NotFound("user")
        return exposure

    async def _read(self, group: tuple[UUID, int], user_ids: list[UUID]) -> list[Exposure | None]:
        tenant_id, at_minute = group
        async with self._database.reading(tenant_id) as connection:
            found = await exposures(connection, Subjects.of("user", tenant_id, list(set(user_ids))), at_minute)
        return [found.get(user_id) for user_id in user_ids]
