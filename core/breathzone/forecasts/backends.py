"""The connections of a process that also calls the model service."""

from functools import cached_property

from breathzone.forecasts.client import ModelClient
from breathzone.store.backends import Backends


class ModelBackends(Backends):
    @cached_property
    def models(self) -> ModelClient:
        return ModelClient.from_settings()

    async def close(self) -> None:
        await self.models.close()
        await super().close()
