"""Add provisional erased spans, and an index of finished jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("erased_spans", sa.Column("provisional", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_index(
        op.f("jobs_status_finished_at_idx"),
        "jobs",
        ["status", "finished_at"],
        postgresql_where=sa.text("finished_at IS NOT NULL"),
    )
