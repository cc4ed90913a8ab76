"""Call the private model service."""

import time
from collections.abc import Sequence
from typing import Self

import aiohttp
import msgspec
import numpy as np

from breathzone.forecasts.predictions import COLUMNS, Histories, Predictions
from breathzone.forecasts.wire import HourRequest, MinuteRequest, Reply, from_text, to_text
from breathzone.kit.arrays import Floats
from breathzone.kit.batching import Batcher
from breathzone.kit.errors import Unavailable
from breathzone.kit.settings import settings

TIMEOUT_S = 4
# After a call has timed out, others fail at once for this long, so that a hung service holds up no fold.
REST_S = 8
# BentoML spends its first 11 batches on measuring the model, and holds some of them back for company.
_WARM_UP_CALLS = 12
_MAX_REQUESTS = 32


class ModelsDown(Unavailable):
    code = "models_unavailable"


class ModelClient:
    def __init__(self, url: str, token: str) -> None:
        self._session = aiohttp.ClientSession(
            url.rstrip("/") + "/",
            headers={"Authorization": f"Bearer {token}", "Content-Type": "application/json"},
            timeout=aiohttp.ClientTimeout(total=TIMEOUT_S),
        )
        self._warm = False
        self._rests_until_s = 0.0
        # A call costs as much as a hundred rows, so concurrent requests share one.
        self._requests = Batcher(self._call, max_batch=_MAX_REQUESTS, max_waiting=5000, spacing_s=0.02)

    @classmethod
    def from_settings(cls) -> Self:
        token = settings().models_token
        return cls(settings().models_url, token.get_secret_value() if token else "")

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._session.close()

    async def minutes(self, shared_version: str, histories: Histories, personal: Sequence[bytes | None]) -> Predictions:
        medians, means = histories.medians.tobytes(), histories.means.tobytes()
        request = MinuteRequest(shared_version, medians, means, histories.last_minutes.tolist(), list(personal))
        reply = await self._ask(request)
        values = np.frombuffer(reply.values, np.float32).reshape(-1, COLUMNS)
        return Predictions(values, np.frombuffer(reply.personal, np.bool_))

    async def hours(self, histories: Floats) -> Floats:
        return np.frombuffer((await self._ask(HourRequest(histories.tobytes()))).values, np.float32)

    async def is_ready(self) -> bool:
        try:
            for _ in range(1 if self._warm else _WARM_UP_CALLS):
                await self._call(None, [HourRequest(b"")])
        except ModelsDown:
            self._warm = False
        else:
            self._warm = True
        return self._warm

    async def _ask(self, request: MinuteRequest | HourRequest) -> Reply:
        if time.monotonic() < self._rests_until_s:
            raise ModelsDown("The model service did not answer a moment ago.")
        reply = await self._requests.submit(None, request)
        if reply.error:
            raise ModelsDown(f"The model service could not answer: {reply.error}")
        return reply

    async def _call(self, _group: None, requests: list[MinuteRequest | HourRequest]) -> list[Reply]:
        body = msgspec.json.encode({"requests": list(map(to_text, requests))})
        try:
            async with self._session.post("predict", data=body, raise_for_status=True) as response:
                texts = msgspec.json.decode(await response.read(), type=list[str])
        except (aiohttp.ClientError, TimeoutError, msgspec.DecodeError) as error:
            if isinstance(error, TimeoutError):
                self._rests_until_s = time.monotonic() + REST_S
            raise ModelsDown(f"The model service did not answer ({type(error).__name__}).") from None
        self._rests_until_s = 0
        return [from_text(text, Reply) for text in texts]
