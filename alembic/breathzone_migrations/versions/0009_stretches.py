"""Add periods, rosters, activities and exclusions."""

from alembic import op

revision = "0009"
down_revision = "0008"

OWNED = (
    "tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE, id uuid NOT NULL, created_at timestamptz NOT NULL"
)
STRETCH = f"{OWNED}, start_minute int NOT NULL, end_minute int NOT NULL, key_id uuid"
KEYS = "PRIMARY KEY (tenant_id, id), FOREIGN KEY (tenant_id, user_id) REFERENCES users ON DELETE CASCADE"

TABLES = [
    f"""
    CREATE TABLE periods (
        {STRETCH}, user_id uuid NOT NULL, label varchar, attributes jsonb NOT NULL, roster_id uuid,
        {KEYS}, UNIQUE (user_id, tenant_id, start_minute, end_minute),
        CONSTRAINT periods_order_check CHECK (start_minute < end_minute)
    )
    """,
    "CREATE INDEX ON periods (tenant_id, start_minute, id)",
    "CREATE INDEX ON periods (roster_id, tenant_id)",
    "CREATE INDEX ON periods (user_id, tenant_id, end_minute) WHERE end_minute - start_minute > 1440",
    f"""
    CREATE TABLE rosters (
        {OWNED}, name varchar NOT NULL, timezone varchar NOT NULL, first_date date NOT NULL, last_date date NOT NULL,
        cycle jsonb NOT NULL, key_id uuid,
        PRIMARY KEY (tenant_id, id)
    )
    """,
    """
    CREATE TABLE roster_members (
        tenant_id uuid NOT NULL, roster_id uuid NOT NULL, user_id uuid NOT NULL,
        PRIMARY KEY (tenant_id, roster_id, user_id),
        FOREIGN KEY (tenant_id, roster_id) REFERENCES rosters ON DELETE CASCADE,
        FOREIGN KEY (tenant_id, user_id) REFERENCES users ON DELETE CASCADE
    )
    """,
    "CREATE INDEX ON roster_members (user_id, tenant_id)",
    f"""
    CREATE TABLE activities (
        {STRETCH}, user_id uuid NOT NULL, label varchar NOT NULL, exertion varchar, is_running boolean NOT NULL,
        {KEYS}, CONSTRAINT activities_order_check CHECK (start_minute < end_minute)
    )
    """,
    "CREATE INDEX ON activities (user_id, tenant_id, end_minute)",
    "CREATE INDEX ON activities (tenant_id, start_minute, id)",
    f"""
    CREATE TABLE exclusions (
        {STRETCH}, user_id uuid, device_id uuid, reason varchar, author varchar NOT NULL,
        {KEYS}, FOREIGN KEY (tenant_id, device_id) REFERENCES devices ON DELETE CASCADE,
        CONSTRAINT exclusions_order_check CHECK (start_minute < end_minute),
        CONSTRAINT exclusions_subject_check CHECK (num_nonnulls(user_id, device_id) = 1)
    )
    """,
    "CREATE INDEX ON exclusions (user_id, tenant_id, end_minute)",
    "CREATE INDEX ON exclusions (device_id, tenant_id, end_minute)",
    *[
        f"CALL isolate_tenants('{table}')"
        for table in ("periods", "rosters", "roster_members", "activities", "exclusions")
    ],
]

VIEWS = [
    """
    CREATE VIEW excluded_time WITH (security_invoker) AS
    SELECT tenant_id, id, user_id, device_id, start_minute, end_minute FROM exclusions WHERE user_id IS NOT NULL
    UNION ALL
    SELECT tenant_id, excluded.id, worn.user_id, device_id,
        greatest(excluded.start_minute, worn.start_minute), least(excluded.end_minute, worn.end_minute)
    FROM exclusions AS excluded JOIN wearings AS worn USING (tenant_id, device_id)
    WHERE greatest(excluded.start_minute, worn.start_minute) < least(excluded.end_minute, worn.end_minute)
    """,
    "GRANT SELECT ON excluded_time TO breathzone_tenant",
]

SCOPE = [
    # A device's exclusion is in scope if it touches the time of someone who is.
    """
    CREATE FUNCTION exclusion_in_scope(person uuid, device uuid, start int, stop int) RETURNS boolean
    LANGUAGE plpgsql STABLE AS $$ BEGIN
        IF person IS NOT NULL THEN RETURN user_in_scope(person); END IF;
        RETURN EXISTS (SELECT FROM wearings WHERE device_id = device AND start_minute < stop AND end_minute > start);
    END $$
    """,
    """
    CREATE FUNCTION touches_outsiders(tenant uuid, device uuid, start int, stop int) RETURNS boolean
    LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path FROM CURRENT AS $$ BEGIN
        RETURN is_scoped() AND EXISTS (
            SELECT FROM wearings WHERE tenant_id = tenant AND device_id = device
                AND start_minute < stop AND end_minute > start AND NOT user_in_scope(user_id));
    END $$
    """,
    "CALL limit_to_scope('exclusions', 'exclusion_in_scope(user_id, device_id, start_minute, end_minute)')",
    "CALL limit_to_scope('rosters', 'EXISTS (SELECT FROM roster_members WHERE roster_id = id)', true)",
    *[
        f"CALL limit_to_scope('{table}', 'user_in_scope(user_id)')"
        for table in ("periods", "roster_members", "activities")
    ],
]


def upgrade() -> None:
    for statement in [*TABLES, *VIEWS, *SCOPE]:
        op.get_bind().exec_driver_sql(statement)
