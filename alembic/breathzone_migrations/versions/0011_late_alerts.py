"""Record late episodes, let warnings expire, and keep the rules that judged the past."""

from alembic import op

revision = "0011"
down_revision = "0010"

STATEMENTS = [
    """
    ALTER TABLE alerts ADD late boolean NOT NULL DEFAULT false, ADD chance float8, ADD expires_at timestamptz,
        ADD told_level int NOT NULL DEFAULT 0
    """,
    """
    UPDATE alerts SET told_level = level,
        expires_at = CASE kind WHEN 'forecast_high' THEN opened_at + interval '30 minutes' END
    WHERE closed_at IS NULL
    """,
    "DROP INDEX alerts_user_id_tenant_id_id_idx",
    "CREATE INDEX ON alerts (user_id, tenant_id, opened_at, id)",
    "CREATE INDEX ON alerts (tenant_id, opened_at, id)",
    "ALTER TABLE limit_checks ADD checked_minute int, ADD nearness float8, ADD has_fault boolean",
    # An episode now clears sooner than the stored waits allow for.
    "UPDATE limit_checks SET due_minute = 0",
    """
    CREATE TABLE past_rules (
        tenant_id uuid NOT NULL, user_id uuid NOT NULL, end_minute int NOT NULL, replaced_minute int NOT NULL,
        episode_pm25 float8 NOT NULL, limits jsonb NOT NULL,
        PRIMARY KEY (tenant_id, user_id, end_minute),
        FOREIGN KEY (tenant_id, user_id) REFERENCES users ON DELETE CASCADE
    )
    """,
    "CREATE INDEX ON past_rules (replaced_minute)",
    "CALL isolate_tenants('past_rules')",
    "CALL limit_to_scope('past_rules', 'user_in_scope(user_id)')",
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.get_bind().exec_driver_sql(statement)
