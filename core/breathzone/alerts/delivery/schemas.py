from base64 import urlsafe_b64decode
from datetime import datetime
from typing import Annotated, Literal, get_args
from uuid import UUID

from cryptography.hazmat.primitives.asymmetric import ec
from pydantic import AfterValidator, ConfigDict, Field, HttpUrl

from breathzone.alerts.schemas import Event, Kind
from breathzone.kit.schemas import Input, Output, Text, unchanged

MAX_URL_LENGTH = 2000


def _plain_url(text: str) -> str:
    try:
        url = HttpUrl(text)
    except ValueError:
        raise ValueError("must be an http or https URL") from None
    if url.username or url.password:
        raise ValueError("must not hold a user name or a password")
    if len(str(url)) > MAX_URL_LENGTH:
        raise ValueError(f"must have at most {MAX_URL_LENGTH} characters once encoded")
    return str(url)


def from_base64url(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")


def _curve_point(text: str) -> str:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), from_base64url(text))
    except ValueError:
        raise ValueError("must be a P-256 public key in base64url") from None
    return text


Destination = Annotated[str, Field(max_length=MAX_URL_LENGTH), AfterValidator(_plain_url)]
Kinds = Annotated[list[Kind], Field(min_length=1, max_length=4, description="The kinds of alert to send.")]
GroupId = Annotated[UUID | None, Field(description="Send only its members' alerts. Once it is deleted, none are sent.")]


class WebhookCreate(Input):
    url: Destination = Field(examples=["https://example.org/breathzone"])
    label: Text | None = None
    kinds: Kinds = Field(list(get_args(Kind)))
    group_id: GroupId = None


class WebhookUpdate(Input):
    url: Destination = unchanged()
    label: Text | None = unchanged(examples=["Control room"])
    kinds: Kinds = unchanged()
    group_id: GroupId = unchanged()
    enabled: bool = unchanged(description="A disabled webhook is sent nothing, and does not catch up later.")


class WebhookRead(Output):
    id: UUID
    url: str
    label: str | None
    kinds: list[Kind]
    group_id: UUID | None
    enabled: bool = Field(description="It turns false by itself when the endpoint answers 410.")
    paused_until: datetime | None = Field(description="The endpoint asked not to be called before this time.")
    created_at: datetime
    rotated_at: datetime | None


class WebhookWithSecret(WebhookRead):
    secret: str = Field(description="Verifies signatures, with any Standard Webhooks library. It is shown only now.")


class DeliveryRead(Output):
    id: UUID = Field(description="Sent as `webhook-id`, the same in every attempt.")
    event: Event | Literal["ping"]
    alert_id: UUID | None
    status: Literal["pending", "delivered", "failed"]
    attempts: int
    created_at: datetime
    due_at: datetime | None = Field(description="When the next attempt is due.")
    response_status: int | None = Field(description="The HTTP status that answered the last attempt.")
    error: str | None = Field(description="Why the last attempt got no answer.", examples=["timeout"])


class PushKeys(Input):
    model_config = ConfigDict(extra="ignore")

    p256dh: Annotated[str, AfterValidator(_curve_point)] = Field(
        pattern=r"^[A-Za-z0-9_+/-]{87}=?$",
        examples=["BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU"],
    )
    auth: str = Field(pattern=r"^[A-Za-z0-9_+/-]{22}(==)?$", examples=["AAECAwQFBgcICQoLDA0ODw"])


class PushSubscriptionCreate(Input):
    """A browser's `PushSubscription.toJSON()`."""

    model_config = ConfigDict(extra="ignore")

    endpoint: Destination = Field(examples=["https://push.example.org/send/1f3a"])
    keys: PushKeys


PushError = Annotated[
    str | None,
    Field(description="Null if it was taken. Otherwise the push service's reason, or ours.", examples=["BadJwtToken"]),
]


class PushSubscriptionRead(Output):
    id: UUID
    endpoint: str
    created_at: datetime
    last_attempt_at: datetime | None
    last_status: int | None = Field(description="The HTTP status that answered the last attempt.")
    last_error: PushError


class PushTestRead(Output):
    delivered: bool = Field(description="Whether the push service took the message.")
    response_status: int | None
    error: PushError


class PushRefusalRead(Output):
    id: UUID
    user_id: UUID
    push_subscription_id: UUID
    created_at: datetime
    response_status: int
    error: PushError


class PushKeyRead(Output):
    public_key: str = Field(description="In base64url. Pass it to `pushManager.subscribe` as `applicationServerKey`.")
