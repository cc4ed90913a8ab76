"""Tell imported uploads from those that a device sent."""

from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.execute("ALTER TABLE inbox ADD is_import boolean NOT NULL DEFAULT false")
