"""Count the changes that Redis missed, index postponed uploads, and keep how each destination answered."""

from alembic import op

revision = "0010"
down_revision = "0009"

STATEMENTS = [
    "CREATE TABLE unmarked_changes (backend_pid int PRIMARY KEY, count bigint NOT NULL)",
    """
    CREATE FUNCTION note_unmarked_change() RETURNS void LANGUAGE plpgsql SECURITY DEFINER
    SET search_path FROM CURRENT AS $$ BEGIN
        INSERT INTO unmarked_changes VALUES (pg_backend_pid(), 1)
        ON CONFLICT (backend_pid) DO UPDATE SET count = unmarked_changes.count + 1;
        NOTIFY breathzone_unmarked;
    END $$
    """,
    "CREATE INDEX inbox_retry_at_idx ON inbox (retry_at) WHERE retry_at IS NOT NULL",
    "ALTER TABLE webhooks ADD group_id uuid, ADD paused_until timestamptz",
    """
    ALTER TABLE push_subscriptions ALTER key_id DROP NOT NULL, ADD gone_at timestamptz,
        ADD last_attempt_at timestamptz, ADD last_status int, ADD last_error varchar
    """,
    """
    CREATE INDEX deliveries_refused_idx ON deliveries (tenant_id, id)
    WHERE push_subscription_id IS NOT NULL AND response_status >= 300
    """,
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.get_bind().exec_driver_sql(statement)
