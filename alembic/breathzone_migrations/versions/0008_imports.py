"""Record what each import added, and what a device's earlier messages said."""

from alembic import op

revision = "0008"
down_revision = "0007"

STATEMENTS = [
    """
    CREATE TABLE imports (
        tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE, id uuid NOT NULL, created_at timestamptz NOT NULL,
        device_id uuid NOT NULL, key_id uuid, file_name varchar, first_ms bigint NOT NULL, last_ms bigint NOT NULL,
        is_being_undone boolean NOT NULL,
        PRIMARY KEY (tenant_id, id),
        FOREIGN KEY (tenant_id, device_id) REFERENCES devices ON DELETE CASCADE
    )
    """,
    "CREATE INDEX ON imports (device_id, tenant_id)",
    """
    CREATE TABLE imported_times (
        tenant_id uuid NOT NULL, import_id uuid NOT NULL, first_ms bigint NOT NULL, last_ms bigint NOT NULL,
        readings int NOT NULL, steps bytea NOT NULL,
        PRIMARY KEY (tenant_id, import_id, first_ms),
        FOREIGN KEY (tenant_id, import_id) REFERENCES imports ON DELETE CASCADE
    )
    """,
    """
    CREATE TABLE sender_memories (
        tenant_id uuid NOT NULL, device_id uuid NOT NULL, memory jsonb NOT NULL,
        PRIMARY KEY (tenant_id, device_id),
        FOREIGN KEY (tenant_id, device_id) REFERENCES devices ON DELETE CASCADE
    )
    """,
    *[f"CALL isolate_tenants('{table}')" for table in ("imports", "imported_times", "sender_memories")],
    """
    CREATE FUNCTION outsider_wore(tenant uuid, device uuid, first_ms bigint, last_ms bigint) RETURNS boolean
    LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path FROM CURRENT AS $$ BEGIN
        RETURN EXISTS (
            SELECT FROM wearings WHERE tenant_id = tenant AND device_id = device
                AND start_minute <= last_ms / 60000 AND end_minute > first_ms / 60000 AND NOT user_in_scope(user_id));
    END $$
    """,
    """
    CALL limit_to_scope(
        'imports', 'device_in_scope(device_id) AND NOT outsider_wore(tenant_id, device_id, first_ms, last_ms)')
    """,
    """
    CALL limit_to_scope('imported_times', 'EXISTS (
        SELECT FROM imports WHERE imports.tenant_id = imported_times.tenant_id AND id = import_id)')
    """,
    "CALL limit_to_scope('sender_memories', 'device_in_scope(device_id)')",
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.get_bind().exec_driver_sql(statement)
