"""Store what a sender's message holds, or leave the device's owner the reason why it held nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal
from uuid import UUID

from breathzone.intake.devices.directory import Directory, KnownDevice
from breathzone.intake.senders.decoding import NoReadingError, decode
from breathzone.intake.senders.formats import Envelope
from breathzone.intake.uploads.writer import UploadWriter
from breathzone.intake.vocabulary.names import listed
from breathzone.record.readings.screening import Reading, Rejection, screen

Result = Literal["stored", "no_reading", "unknown_device", "ignored"]


@dataclass
class Reception:
    result: Result
    detail: str | None = None
    accepted: int = 0
    rejected: list[Rejection] = field(default_factory=list)


def unknown_device(external_id: str | None) -> Reception:
    if not external_id:
        return Reception("unknown_device", "The message does not name its device.")
    return Reception("unknown_device", f"No device has the external_id {listed([external_id])}.")


@dataclass(frozen=True)
class Receiver:
    directory: Directory
    writer: UploadWriter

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
        if envelope.values is None:
            return await self.explain(tenant_id, device.id, envelope.why_empty or "")
        try:
            decoded = decode(envelope, device.field_map, device.interval_s, arrival_s)
        except NoReadingError as error:
            return await self.explain(tenant_id, device.id, str(error))
        return await self.store(tenant_id, device.id, decoded.readings, decoded.interval_s, arrival_s)

    async def store(
        self,
        tenant_id: UUID,
        device_id: UUID,
        readings: Sequence[Reading | Rejection],
        interval_s: int | None,
        arrival_s: float,
    ) -> Reception:
        screened = screen(readings, arrival_s)
        if not screened.accepted:
            reason = screened.rejected[0].detail if screened.rejected else "The message was an empty list."
            outcome = await self.explain(tenant_id, device_id, reason)
            outcome.rejected = screened.rejected
            return outcome
        await self.writer.write(tenant_id, device_id, screened, interval_s)
        return Reception("stored", None, screened.accepted, screened.rejected)

    async def explain(self, tenant_id: UUID, device_id: UUID, reason: str) -> Reception:
        await self.directory.note_fault(tenant_id, device_id, reason)
        return Reception("no_reading", reason)
