"""What `BREATHZONE_MQTT_SUBSCRIPTIONS` holds."""

import hashlib
from collections import Counter
from collections.abc import Container, Mapping
from typing import Annotated, Literal
from uuid import UUID

from pydantic import AnyUrl, BaseModel, ConfigDict, Field, FilePath, SecretStr, UrlConstraints, field_validator
from pydantic_settings import BaseSettings

from breathzone.intake.vocabulary.choosing import is_second_choice
from breathzone.intake.vocabulary.names import quantity_named, words
from breathzone.kit.settings import Settings

BrokerUrl = Annotated[AnyUrl, UrlConstraints(allowed_schemes=["mqtt", "mqtts"], host_required=True)]
# Its topics are NODE/COMPONENT/NAME/state.
_ESPHOME_COMPONENTS = ("sensor", "binary_sensor")


class Subscription(BaseModel):
    """Each has a connection of its own, so a message can reach no tenant but the one that subscribed to it."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    url: BrokerUrl = Field(repr=False)
    topic: str = Field(pattern=r"^((\+|[^/+#]*)/)*(\+|#|[^/+#]+)$")
    format: Literal["breathzone", "tts", "chirpstack", "airgradient", "tasmota", "zigbee2mqtt", "esphome"]
    tenant_id: UUID
    username: str | None = None
    password: SecretStr | None = None
    ca_file: FilePath | None = None
    client_id: str | None = None

    @property
    def session_name(self) -> str:
        """The broker keeps our queue under this name. It changes with the binding, so no tenant inherits a queue."""
        binding = f"{self.tenant_id} {self.format} {self.topic}"
        return self.client_id or "bz" + hashlib.sha256(binding.encode()).hexdigest()[:21]  # Brokers must take 23.

    @property
    def is_dated_on_arrival(self) -> bool:
        return self.format in ("airgradient", "tasmota", "zigbee2mqtt", "esphome")

    @property
    def levels(self) -> list[str]:
        levels = self.topic.split("/")
        return levels[2:] if levels[0] == "$share" else levels

    def device_in(self, topic: str) -> str:
        return topic.split("/")[self._device_level(topic)]

    def quantity_in(self, topic: str, known: Container[str]) -> str:
        """Return what a bare number is of: by its topic, or PM2.5 if the filter admits one topic for each device."""
        levels = topic.split("/")
        del levels[self._device_level(topic)]
        named = [level for level in levels if level in known or quantity_named(level)]
        is_chosen = self.levels.count("+") <= 1 and self.levels[-1] != "#" and self.format != "esphome"
        return named[-1] if named else "pm25" if is_chosen else "/".join(levels)

    def yields_to_another(self, name: str, topic: str, field_map: Mapping[str, str]) -> bool:
        """Say whether a bare number is not the sensor's own value, which has a topic of its own beside this one."""
        quantity = quantity_named(name)
        is_chosen = name in field_map.values() or name in self.levels or name not in topic.split("/")
        if quantity is None or is_chosen:
            return False
        if quantity in field_map:
            return words(name) != words(field_map[quantity])
        # A sensor's name often begins with its node's.
        return is_second_choice(quantity, words(name).removeprefix(words(self.device_in(topic)) + " "))

    def _device_level(self, topic: str) -> int:
        """It is what the filter's last `+` matched. With `#` or no `+`, it is the last level, or the firmware's own."""
        levels = topic.split("/")
        is_shaped_so = len(levels) >= 4 and levels[-1] == "state" and levels[-3] in _ESPHOME_COMPONENTS
        if is_shaped_so and (self.format == "esphome" or self.levels[-4:-3] == ["+"]):
            return -4
        wildcards = [at for at, level in enumerate(self.levels) if level == "+"]
        if wildcards and self.levels[-1] != "#":
            return wildcards[0 if self.format in ("tasmota", "zigbee2mqtt") else -1]
        return -2 if self.format == "tasmota" and len(levels) > 1 else -1


class MqttSettings(BaseSettings):
    model_config = Settings.model_config

    mqtt_subscriptions: list[Subscription] = Field(min_length=1)

    @field_validator("mqtt_subscriptions")
    @classmethod
    def _are_distinct(cls, subscriptions: list[Subscription]) -> list[Subscription]:
        """A broker drops a connection when another takes its name, so the two would take turns for ever."""
        sessions = Counter((one.url.host, one.url.port, one.session_name) for one in subscriptions)
        if max(sessions.values()) > 1:
            raise ValueError("two subscriptions are the same, or share a client_id")
        return subscriptions
