"""Every setting, each read from a `BREATHZONE_*` environment variable."""

import re
from functools import cache
from typing import Annotated

from pydantic import AfterValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

Secret = Annotated[SecretStr, Field(min_length=32)]

_PRIVATE_DOMAINS = "local|localhost|localdomain|internal|invalid|test|example|lan|arpa"
_PUBLIC_NAME = rf"([a-z0-9-]+\.)+(?!({_PRIVATE_DOMAINS})([:/]|$))[a-z][a-z0-9-]+"
_CONTACT = re.compile(rf"mailto:[\w.+-]+@{_PUBLIC_NAME}|https://{_PUBLIC_NAME}(:\d+)?(/[!-~]*)?", re.ASCII)


def is_contact(text: str) -> bool:
    """Tell whether a push service would take this as the way to reach the operator (RFC 8292)."""
    return text.startswith(("mailto:", "https://")) and bool(_CONTACT.fullmatch(text.lower()))


def _contact(text: str) -> str:
    if not is_contact(text):
        raise ValueError("must be like mailto:you@example.org or https://example.org, with a public domain name")
    return text


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BREATHZONE_", env_ignore_empty=True, hide_input_in_errors=True)

    database_url: str = Field(repr=False, description="A libpq URL, such as postgresql://user:password@host/name.")
    redis_url: str = Field(repr=False, description="redis://, rediss:// or unix:///path/to/socket.")
    admin_key: Secret | None = Field(None, description="The operator's key. The API does not start without one.")
    models_url: str = Field("http://127.0.0.1:3000", description="Where the model service listens.")
    models_token: Secret | None = Field(None, description="Shared by the model service and its callers.")
    public_url: str | None = Field(None, description="The address that phones use, for pairing links.")
    push_contact: Annotated[str, AfterValidator(_contact)] | None = Field(
        None, description="How push services reach the operator: a mailto: or https: address."
    )
    allowed_origins: list[str] = Field([], description="Origins that may call the API from a browser.")
    allow_private_webhooks: bool = Field(False, description="Let webhooks and push reach private addresses.")
    silent_after_hours: float = Field(24, gt=0, le=8760, description="A device with no upload for this long is silent.")
    clock_reset_days: int = Field(365, ge=30, le=36_500, description="A clock that jumps further back was reset.")
    requests_per_second: int = Field(5000, gt=0, description="The rate allowed to one key by one API process.")
    database_pool_size: int = Field(8, gt=1, description="Connections in each of a process's three pools.")
    hung_after_s: float = Field(60, ge=10, description="A worker process that is stuck for this long is replaced.")
    log_level: str = Field(
        "INFO", pattern="(?i)^(debug|info|warning|error)$", description="DEBUG, INFO, WARNING or ERROR."
    )


@cache
def settings() -> Settings:
    return Settings()
