"""Run the model that is in service for a wearer over their past minutes."""

import asyncio
from dataclasses import dataclass

import numpy as np

from breathzone.forecasts.answers import ModelUsed
from breathzone.forecasts.client import ModelClient, ModelsDown
from breathzone.forecasts.outlooks import alert_levels
from breathzone.forecasts.predictions import Histories, Predictions
from breathzone.forecasts.registry import Personal, Shared, in_service
from breathzone.kit.times import floor_minute
from breathzone.store.database import Connection
from breathzone.store.subjects import Subjects

# Live forecasts wait behind a call, so it is kept short, and a process has only one such call under way.
_ROWS_A_CALL = 2048
_turn = asyncio.Lock()

# The shipped model saw no tenant's data. One that the operator retrained may have seen this wearer's.
_SHARED_SAW = "SELECT trained_through FROM shared_models WHERE version = $1 AND NOT shipped"


@dataclass(frozen=True)
class WearersModel:
    """It may have been trained on the wearer's minutes before `unseen_from_minute`. `level` is their alert level."""

    shared: Shared
    own: Personal | None
    unseen_from_minute: int
    level: float

    async def predict(self, client: ModelClient, histories: Histories) -> Predictions:
        part = self.own.part if self.own else None
        answers = []
        for start in range(0, len(histories), _ROWS_A_CALL):
            rows = histories[start : start + _ROWS_A_CALL]
            async with _turn:
                answers.append(await client.minutes(self.shared.version, rows, [part] * len(rows)))
        values, personal = zip(*((each.values, each.personal) for each in answers), strict=True)
        return Predictions(np.concatenate(values), np.concatenate(personal))

    def used(self, predictions: Predictions | None = None) -> ModelUsed:
        """Name the model that made these predictions: a damaged personal part does not run."""
        own = self.own if predictions is None or predictions.personal.all() else None
        used = own or self.shared
        return ModelUsed("attention-lstm", used.version, own is not None, used.trained_through)


async def wearers_model(connection: Connection, wearer: Subjects) -> WearersModel:
    models = await in_service(connection, wearer)
    if models.shared is None:
        raise ModelsDown("The model service has not started yet.")
    own = models.personal.get(0)
    seen_through = [await connection.fetchval(_SHARED_SAW, models.shared.version), own and own.trained_through]
    unseen_from_minute = max([floor_minute(moment) + 1 for moment in seen_through if moment], default=0)
    (level,) = (await alert_levels(connection, wearer)).tolist()
    return WearersModel(models.shared, own, unseen_from_minute, level)
