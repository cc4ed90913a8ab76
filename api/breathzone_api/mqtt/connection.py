"""One subscription's connection to its broker. Paho runs it on a thread, and reconnects by itself."""

import asyncio
import ssl
import sys
import threading
import time
from typing import NamedTuple
from urllib.parse import unquote

import structlog
from paho.mqtt.client import Client, ConnectFlags, DisconnectFlags, MQTTMessage, topic_matches_sub
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from breathzone_api.mqtt.subscriptions import Subscription

MAX_BATCH_MESSAGES = 1000
# Past this we stop reading, and the rest wait at the broker.
MAX_HELD_MESSAGES = 10_000
# A larger message counts as several.
USUAL_MESSAGE_BYTES = 16 * 2**10
_TICK_S = 0.0011
_MAX_LEAD_S = 5


class Arrival(NamedTuple):
    message: MQTTMessage
    time_s: float
    connection_number: int


class BrokerConnection:
    def __init__(self, subscription: Subscription) -> None:
        self.log = structlog.get_logger().bind(broker=subscription.url.host, topic=subscription.topic)
        self._subscription = subscription
        self._loop = asyncio.get_running_loop()
        self._arrivals: asyncio.Queue[Arrival] = asyncio.Queue()
        self._room = threading.Semaphore(MAX_HELD_MESSAGES)
        self._connection_number = 0
        self._arrived_s: dict[str, float] = {}
        self._latest_s = 0.0
        # MQTT 3.1.1, which every broker speaks and in which a session never expires. A queue of messages with no time
        # would all be dated to the moment that we came back.
        self._client = client = Client(
            CallbackAPIVersion.VERSION2,
            subscription.session_name,
            clean_session=subscription.is_dated_on_arrival,
            manual_ack=True,
        )
        url = subscription.url
        if username := subscription.username or unquote(url.username or ""):
            secret = subscription.password
            client.username_pw_set(username, secret.get_secret_value() if secret else unquote(url.password or ""))
        if url.scheme == "mqtts":
            client.tls_set_context(ssl.create_default_context(cafile=subscription.ca_file))
        client.reconnect_delay_set(max_delay=10)
        client.on_connect = self._on_connect
        client.on_connect_fail = self._on_connect_fail
        client.on_disconnect = self._on_disconnect
        client.on_subscribe = self._on_subscribe
        client.on_message = self._on_message
        client.connect_async((url.host or "").strip("[]"), url.port or (8883 if url.scheme == "mqtts" else 1883))
        client.loop_start()

    async def next_batch(self) -> list[Arrival]:
        """Wait for one message, and take with it those that are waiting. A broker stalls if we wait for more."""
        batch = [await self._arrivals.get()]
        return batch + [self._arrivals.get_nowait() for _ in range(min(self._arrivals.qsize(), MAX_BATCH_MESSAGES))]

    def acknowledge(self, batch: list[Arrival]) -> None:
        for message, _, connection_number in batch:
            # After a reconnection the broker sends the message again, and its number may be another's.
            if connection_number == self._connection_number:
                self._client.ack(message.mid, message.qos)
        self._room.release(sum(_weight(arrival.message) for arrival in batch))

    def close(self) -> None:
        self._client.on_message = None
        self._client.disconnect()

    def is_wanted(self, message: MQTTMessage) -> bool:
        """A session with a chosen `client_id` may still hold an earlier configuration's subscription."""
        return topic_matches_sub("/".join(self._subscription.levels), message.topic)

    def _on_connect(
        self, client: Client, _data: object, flags: ConnectFlags, reason: ReasonCode, _more: object
    ) -> None:
        if reason.is_failure:
            self.log.error("the broker refused the connection", reason=str(reason))
        else:
            self.log.info("connected", resumed=flags.session_present)
            client.subscribe(self._subscription.topic, qos=1)

    def _on_connect_fail(self, _client: Client, _data: object) -> None:
        self.log.warning("could not reach the broker", reason=str(sys.exception()))

    def _on_disconnect(
        self, _client: Client, _data: object, _: DisconnectFlags, why: ReasonCode, _more: object
    ) -> None:
        self._connection_number += 1
        if why.is_failure:
            self.log.warning("lost the broker")

    def _on_subscribe(self, _client: Client, _data: object, _id: int, granted: list[ReasonCode], _more: object) -> None:
        if granted[0].is_failure:
            self.log.error("the broker refused the subscription")
        else:
            self.log.info("subscribed", qos=granted[0].value)

    def _on_message(self, _client: Client, _data: object, message: MQTTMessage) -> None:
        # A reading is known by its millisecond, so two that come together on one topic must not share one.
        now_s = time.time()
        if now_s > self._latest_s + _TICK_S or len(self._arrived_s) > MAX_HELD_MESSAGES:
            self._arrived_s.clear()
        time_s = min(max(now_s, self._arrived_s.get(message.topic, 0) + _TICK_S), now_s + _MAX_LEAD_S)
        self._arrived_s[message.topic] = time_s
        self._latest_s = max(self._latest_s, time_s)
        arrival = Arrival(message, time_s, self._connection_number)
        for _ in range(_weight(message)):
            self._room.acquire()
        self._loop.call_soon_threadsafe(self._arrivals.put_nowait, arrival)


def _weight(message: MQTTMessage) -> int:
    return min(1 + len(message.payload) // USUAL_MESSAGE_BYTES, MAX_HELD_MESSAGES)
