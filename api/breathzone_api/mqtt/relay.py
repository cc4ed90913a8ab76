"""Store brokers' messages, and acknowledge each only once its readings are durable."""

import asyncio
import json
import re
import signal
from collections import Counter
from contextlib import suppress

from asyncpg import PostgresError
from paho.mqtt.client import MQTTMessage

from breathzone.intake.devices.directory import Directory
from breathzone.intake.senders.formats import UnreadableMessageError, open_message
from breathzone.intake.senders.service import Receiver, Reception, unknown_device
from breathzone.intake.uploads.decoding import MAX_UPLOAD_BYTES, Decoded, decode_any_names, decode_our_names
from breathzone.intake.uploads.writer import UploadWriter
from breathzone.intake.vocabulary.units import TRUTHS
from breathzone.kit.errors import Problem, TooLarge
from breathzone.kit.transient import is_transient
from breathzone.record.readings.screening import Reading
from breathzone.store.backends import Backends
from breathzone_api.mqtt.connection import Arrival, BrokerConnection
from breathzone_api.mqtt.subscriptions import Subscription

QUERY_TIMEOUT_S = 15
RETRY_S = 1
REPORT_S = 10
_BARE_VALUE = re.compile(rb"(?i)\s{0,9}(?:-?[0-9]{1,20}(?:\.[0-9]{1,20})?|nan|on|off)\s{0,9}")


async def relay_until_stopped(subscriptions: list[Subscription]) -> None:
    backends = await Backends.open(QUERY_TIMEOUT_S)
    receiver = Receiver(Directory(backends.database), UploadWriter(backends.database, backends.wakeups))
    running = asyncio.gather(*(Relay(subscription, receiver).run() for subscription in subscriptions))
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, running.cancel)
    try:
        with suppress(asyncio.CancelledError):
            await running
    finally:
        await backends.close()


class Relay:
    def __init__(self, subscription: Subscription, receiver: Receiver) -> None:
        self._subscription = subscription
        self._receiver = receiver
        self._broker = BrokerConnection(subscription)
        self._counts: Counter[str] = Counter()
        self._last_fault: str | None = None
        self._report_due: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        try:
            while True:
                batch = waiting = await self._broker.next_batch()
                while waiting := await self._unstored(waiting):
                    self._broker.log.warning("the database is not answering", messages_waiting=len(waiting))
                    await asyncio.sleep(RETRY_S)
                self._broker.acknowledge(batch)
                self._report_due = self._report_due or asyncio.get_running_loop().call_later(REPORT_S, self._report)
        finally:
            self._broker.close()
            self._report()

    def _report(self) -> None:
        self._report_due = None
        self._broker.log.info("messages since the start", last_fault=self._last_fault, **self._counts)

    async def _unstored(self, arrivals: list[Arrival]) -> list[Arrival]:
        """Handle the messages together, and return those that deserve another try."""
        again = []
        outcomes = await asyncio.gather(*map(self._handle, arrivals), return_exceptions=True)
        for arrival, outcome in zip(arrivals, outcomes, strict=True):
            if isinstance(outcome, Reception):
                self._counts[outcome.result] += 1
                self._last_fault = outcome.detail or self._last_fault
            elif isinstance(outcome, PostgresError) or is_transient(outcome):
                again.append(arrival)
            else:
                self._counts["unreadable"] += 1
                if isinstance(outcome, UnreadableMessageError):
                    self._last_fault = str(outcome)
                else:
                    self._broker.log.error("a message could not be handled", exc_info=outcome)
        return again

    async def _handle(self, arrival: Arrival) -> Reception:
        subscription, message = self._subscription, arrival.message
        if not self._broker.is_wanted(message):
            return Reception("ignored")
        if subscription.format not in ("tts", "chirpstack", "airgradient"):
            return await self._handle_ours(arrival)
        envelope = open_message(subscription.format, bytes(message.payload))
        if message.retain and envelope.time is None:  # The broker replays it to every new subscription, however old.
            return Reception("ignored")
        if subscription.format == "airgradient":  # A broker can vouch for a topic, and not for a payload.
            envelope.external_id = subscription.device_in(message.topic)
        return await self._receiver.from_gateway(subscription.tenant_id, envelope, arrival.time_s)

    async def _handle_ours(self, arrival: Arrival) -> Reception:
        tenant_id, message = self._subscription.tenant_id, arrival.message
        name = self._subscription.device_in(message.topic)
        device = await self._receiver.directory.find(tenant_id, name)
        if device is None:
            return unknown_device(name)
        try:
            decoded = self._decode(message, device.field_map, arrival.time_s)
        except Problem as problem:
            await self._receiver.explain(tenant_id, device.id, problem.detail)
            raise UnreadableMessageError(problem.detail) from None
        if message.retain and any(isinstance(one, Reading) and one.time is None for one in decoded.readings):
            return Reception("ignored")
        if not message.retain:
            await self._receiver.redate_if_frozen(tenant_id, device.id, decoded, arrival.time_s)
        return await self._receiver.store(tenant_id, device.id, decoded, arrival.time_s, arrival.time_s)

    def _decode(self, message: MQTTMessage, field_map: dict[str, str], arrival_s: float) -> Decoded:
        body = bytes(message.payload)
        if len(body) > MAX_UPLOAD_BYTES:
            raise TooLarge(f"A message may be at most {MAX_UPLOAD_BYTES // 2**20} MiB.")
        if _BARE_VALUE.fullmatch(body):
            name, text = self._subscription.quantity_in(message.topic, field_map.values()), body.decode().strip()
            if self._subscription.yields_to_another(name, message.topic, field_map):
                return Decoded([Reading()], ignored=[name])
            body = json.dumps({name: TRUTHS[text.lower()] if text.lower() in TRUTHS else float(text)}).encode()
        readings = None if field_map else decode_our_names(body)
        if readings is not None:
            return Decoded(readings)
        return decode_any_names(body, field_map, arrival_s, is_live=self._subscription.is_dated_on_arrival)
