"""Store what a sender's message holds, or leave the device's owner the reason why it held nothing."""

import asyncio
from dataclasses import dataclass, field
from typing import Literal
from uuid import UUID
from weakref import WeakValueDictionary

from breathzone.intake.devices.directory import Directory, KnownDevice
from breathzone.intake.senders.decoding import decode
from breathzone.intake.senders.formats import Envelope
from breathzone.intake.senders.memory import Memories
from breathzone.intake.uploads.decoding import Decoded
from breathzone.intake.uploads.writer import UploadWriter
from breathzone.intake.vocabulary.names import listed
from breathzone.intake.vocabulary.nesting import NoReadingError
from breathzone.record.quantities import QUANTITIES
from breathzone.record.readings.screening import Reading, Rejection, Screened, screen

Result = Literal["stored", "remembered", "no_reading", "unknown_device", "ignored"]

_NO_PM25 = "No PM2.5 value among the fields"


@dataclass
class Reception:
    result: Result
    detail: str | None = None
    accepted: int = 0
    rejected: list[Rejection] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)


def unknown_device(external_id: str | None) -> Reception:
    if not external_id:
        return Reception("unknown_device", "The message does not name its device.")
    return Reception("unknown_device", f"No device has the external_id {listed([external_id])}.")


def fault_in(screened: Screened) -> str | None:
    """Return what the device's owner should hear of. One failed read among good ones is routine."""
    faults = (one.detail for one in screened.rejected if one.code == "bad_time" or not screened.accepted)
    return next(faults, None)


class Receiver:
    def __init__(self, directory: Directory, writer: UploadWriter) -> None:
        self.directory = directory
        self._writer = writer
        self._memories = Memories(directory.database)
        # Messages are handled together, and a fault must be noted before a later message withdraws it.
        self._fault_turns: WeakValueDictionary[UUID, asyncio.Lock] = WeakValueDictionary()

    async def from_gateway(self, tenant_id: UUID, envelope: Envelope, arrival_s: float) -> Reception:
        if envelope.values is None and envelope.why_empty is None:
            return Reception("ignored")
        device = await self.directory.find(tenant_id, envelope.external_id) if envelope.external_id else None
        if device is None:
            return unknown_device(envelope.external_id)
        return await self.from_device(tenant_id, device, envelope, arrival_s)

    async def from_device(
        self, tenant_id: UUID, device: KnownDevice, envelope: Envelope, arrival_s: float
    ) -> Reception:
        envelope = envelope.with_mapped(device.field_map)
        if envelope.values is None:
            return await self.explain(tenant_id, device.id, envelope.why_empty or "")
        sent_s = envelope.time.timestamp() if envelope.time and envelope.time.tzinfo else arrival_s
        try:
            decoded = decode(envelope, device.field_map, device.interval_s, sent_s)
            clock_s, pm25 = decoded.clock_s, decoded.clocked_pm25
            if clock_s and await self._memories.use(
                tenant_id, device.id, lambda one: one.is_frozen(clock_s, pm25, sent_s)
            ):
                decoded = decode(envelope, device.field_map, device.interval_s, sent_s, trusts_clock=False)
        except NoReadingError as error:
            return await self.explain(tenant_id, device.id, str(error))
        return await self.store(tenant_id, device.id, decoded, sent_s, arrival_s)

    async def redate_if_frozen(self, tenant_id: UUID, device_id: UUID, decoded: Decoded, arrival_s: float) -> bool:
        """Date a lone reading on arrival if its `clock_field` has stopped. Return whether it has."""
        reading = decoded.readings[0] if decoded.clock_field else None
        if not isinstance(reading, Reading) or not isinstance(reading.time, float) or reading.pm25 is None:
            return False
        clock_s, pm25 = reading.time, [reading.pm25]
        if is_frozen := await self._memories.use(
            tenant_id, device_id, lambda memory: memory.is_frozen(clock_s, pm25, arrival_s)
        ):
            reading.time = arrival_s
            decoded.disregard_clock("has stopped")
        return is_frozen

    async def store(
        self, tenant_id: UUID, device_id: UUID, decoded: Decoded, sent_s: float, arrival_s: float
    ) -> Reception:
        readings = [one for one in decoded.readings if isinstance(one, Reading)]
        if len(readings) == len(decoded.readings) == 1 and readings[0].pm25 is None:
            return await self._keep_for_later(tenant_id, device_id, readings[0], decoded.ignored, sent_s)
        if await self._memories.use(tenant_id, device_id, lambda memory: memory.complete(readings, sent_s)):
            async with self._fault_turns.setdefault(device_id, asyncio.Lock()):
                await self.directory.withdraw_fault(tenant_id, device_id, _NO_PM25)
        screened = screen(decoded.readings, arrival_s)
        if screened.accepted:
            await self._writer.write(tenant_id, device_id, screened, decoded.interval_s)
        fault = (
            fault_in(screened) or decoded.warning or (None if screened.accepted else "The message was an empty list.")
        )
        if fault:
            await self.directory.note_fault(tenant_id, device_id, fault)
        result: Result = "stored" if screened.accepted else "no_reading"
        return Reception(result, fault, screened.accepted, screened.rejected, decoded.ignored)

    async def _keep_for_later(
        self, tenant_id: UUID, device_id: UUID, reading: Reading, ignored: list[str], sent_s: float
    ) -> Reception:
        """Many devices send their humidity, or their status, in a message of its own."""
        found = [name for name in QUANTITIES if getattr(reading, name) is not None]
        if await self._memories.use(tenant_id, device_id, lambda memory: memory.keep(reading, sent_s)):
            return Reception("remembered" if found else "ignored", ignored=ignored)
        reason = f"{_NO_PM25}: {listed(ignored + found) or 'nothing'}. Name it in the device's field_map."
        return await self.explain(tenant_id, device_id, reason)

    async def explain(self, tenant_id: UUID, device_id: UUID, reason: str) -> Reception:
        async with self._fault_turns.setdefault(device_id, asyncio.Lock()):
            await self.directory.note_fault(tenant_id, device_id, reason)
        return Reception("no_reading", reason)
