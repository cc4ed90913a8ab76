"""The connections of a process that also calls the model service."""

from functools import cached_property

from breathzone.forecasts.client import ModelClient
from breathzone.kit.settings import settings
from breathzone.store.backends import Backends


class ModelBackends(Backends):
    @cached_property
    def models(self) -> ModelClient:
        token = settings().models_token
        return ModelClient(settings().models_url, token.get_secret_value() if token else "")

    async def close(self) -> None:
        await self.models.close()
        await super().close()
