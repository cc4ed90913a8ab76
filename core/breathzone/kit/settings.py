"""Every setting, each read from a `BREATHZONE_*` environment variable."""

from functools import cache
from typing import Annotated

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

Secret = Annotated[SecretStr, Field(min_length=32)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BREATHZONE_", env_ignore_empty=True, hide_input_in_errors=True)

    database_url: str = Field(repr=False, description="A libpq URL, such as postgresql://user:password@host/name.")
    redis_url: str = Field(repr=False, description="redis://, rediss:// or unix:///path/to/socket.")
    admin_key: Secret | None = Field(None, description="The operator's key. The API does not start without one.")
    models_url: str = Field("http://127.0.0.1:3000", description="Where the model service listens.")
    models_token: Secret | None = Field(None, description="Shared by the model service and its callers.")
    public_url: str | None = Field(None, description="The address that phones use, for pairing links.")
    allowed_origins: list[str] = Field([], description="Origins that may call the API from a browser.")
    allow_private_webhooks: bool = Field(False, description="Let webhooks and push reach private addresses.")
    silent_after_hours: float = Field(24, gt=0, le=8760, description="A device with no upload for this long is silent.")
    requests_per_second: int = Field(5000, gt=0, description="The rate allowed to one key by one API process.")
    database_pool_size: int = Field(8, gt=1, description="Connections in each of a process's three pools.")
    log_level: str = Field(
        "INFO", pattern="(?i)^(debug|info|warning|error)$", description="DEBUG, INFO, WARNING or ERROR."
    )


@cache
def settings() -> Settings:
    return Settings()
