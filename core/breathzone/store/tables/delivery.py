"""Where alerts are sent, and the outbox that they leave by."""

from datetime import datetime
from uuid import UUID

from sqlalchemy import Index, UniqueConstraint, text
from sqlmodel import Field, SQLModel

from breathzone.store.tables.base import Owned, belongs_to, json_field

IS_REFUSED_PUSH = "push_subscription_id IS NOT NULL AND response_status >= 300"


class Webhook(Owned, table=True):
    """Secrets are kept as they are, since signing needs them."""

    __tablename__ = "webhooks"

    url: str
    label: str | None = None
    kinds: list[str] = json_field()
    # No foreign key: a deleted group has no members, so its webhook hears of nobody.
    group_id: UUID | None = None
    enabled: bool = True
    paused_until: datetime | None = None
    secret: str
    previous_secret: str | None = None
    rotated_at: datetime | None = None


class PushSubscription(Owned, table=True):
    """One that its push service has called gone is kept, without its key, so that it is not taken again."""

    __tablename__ = "push_subscriptions"
    __table_args__ = (
        belongs_to("user"),
        belongs_to("key"),
        UniqueConstraint("user_id", "tenant_id", "endpoint"),
        Index(None, "key_id", "tenant_id"),
    )

    user_id: UUID
    key_id: UUID | None
    endpoint: str
    p256dh: bytes
    auth: bytes
    gone_at: datetime | None = None
    last_attempt_at: datetime | None = None
    last_status: int | None = None
    last_error: str | None = None


class PushKey(SQLModel, table=True):
    """The one VAPID key of the whole service. Browsers bind each subscription to it."""

    __tablename__ = "push_keys"

    id: bool = Field(True, primary_key=True)
    private_pem: bytes


class Delivery(Owned, table=True):
    """One message to one webhook or subscription.

    A lane is a webhook, or all of a tenant's subscriptions. Lanes never wait for each other.
    """

    __tablename__ = "deliveries"
    __table_args__ = (
        belongs_to("user"),
        belongs_to("webhook"),
        belongs_to("push_subscription"),
        Index(None, "user_id", "tenant_id"),
        Index(None, "webhook_id", "tenant_id", "id"),
        Index(None, "push_subscription_id", "tenant_id"),
        Index(None, "lane_id", "due_at", postgresql_where=text("status = 'pending'")),
        Index(None, "created_at"),
        Index("deliveries_refused_idx", "tenant_id", "id", postgresql_where=text(IS_REFUSED_PUSH)),
    )

    lane_id: UUID
    webhook_id: UUID | None = None
    push_subscription_id: UUID | None = None
    user_id: UUID | None = None
    alert_id: UUID | None = None
    event: str
    payload: str
    status: str = "pending"
    attempts: int = 0
    due_at: datetime | None = None
    response_status: int | None = None
    error: str | None = None
