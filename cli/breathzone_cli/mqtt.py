"""`breathzone mqtt`."""

import click
import uvloop
from pydantic import ValidationError
from pydantic_settings import SettingsError

from breathzone.kit.logs import configure_logging
from breathzone_api.mqtt.relay import relay_until_stopped
from breathzone_api.mqtt.subscriptions import MqttSettings
from breathzone_cli.roles import check_settings


@click.command()
def command() -> None:
    """Relay readings from the brokers in BREATHZONE_MQTT_SUBSCRIPTIONS, a JSON list such as:

    \b
    [{"url": "mqtts://broker.example.org", "username": "breathzone", "password": "...",
      "topic": "study/+/readings", "format": "breathzone", "tenant_id": "..."}]

    The formats are breathzone, tts, chirpstack, airgradient, tasmota, zigbee2mqtt and esphome.
    """
    check_settings()
    try:
        subscriptions = MqttSettings().mqtt_subscriptions
    except ValidationError as invalid:
        faults = [f"{'.'.join(map(str, fault['loc'][1:]))} {fault['msg']}".strip() for fault in invalid.errors()]
        raise click.ClickException(f"BREATHZONE_MQTT_SUBSCRIPTIONS: {'; '.join(faults)}") from None
    except SettingsError:
        raise click.ClickException("BREATHZONE_MQTT_SUBSCRIPTIONS must be a JSON list.") from None
    configure_logging()
    uvloop.run(relay_until_stopped(subscriptions))
