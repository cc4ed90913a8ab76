"""Add groups, staff roles and scope, a tenant's alert level, and views of what is in force."""

from alembic import op

revision = "0006"
down_revision = "0005"

COLUMNS = [
    """
    ALTER TABLE tenants ADD alert_pm25 float8 NOT NULL DEFAULT 35, ADD valid_coverage float8 NOT NULL DEFAULT 0.75
    """,
    """
    ALTER TABLE users ADD external_id varchar, ADD attributes jsonb NOT NULL DEFAULT '{}', ADD own_alert_pm25 float8,
        ALTER alert_pm25 DROP NOT NULL, ADD UNIQUE (external_id, tenant_id)
    """,
    "UPDATE users SET alert_pm25 = NULL WHERE alert_pm25 = 35",
    "ALTER TABLE keys ADD role varchar, ADD group_ids uuid[], ADD expires_at timestamptz, ADD last_used_at timestamptz",
    "UPDATE keys SET role = 'manager' WHERE kind = 'tenant'",
    "ALTER TABLE pairings ADD label varchar, ADD role varchar, ADD group_ids uuid[], ADD key_expires_at timestamptz",
    "UPDATE pairings SET role = 'manager' WHERE user_id IS NULL",
    *[f"ALTER TABLE {table} ADD by_field_worker boolean" for table in ("keys", "pairings")],
    "ALTER TABLE jobs ADD group_ids uuid[]",
]

TABLES = [
    """
    CREATE TABLE groups (
        tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE, id uuid NOT NULL, created_at timestamptz NOT NULL,
        name varchar NOT NULL, blinded boolean NOT NULL,
        PRIMARY KEY (tenant_id, id)
    )
    """,
    """
    CREATE TABLE memberships (
        tenant_id uuid NOT NULL, group_id uuid NOT NULL, user_id uuid NOT NULL,
        PRIMARY KEY (tenant_id, group_id, user_id),
        FOREIGN KEY (tenant_id, group_id) REFERENCES groups ON DELETE CASCADE,
        FOREIGN KEY (tenant_id, user_id) REFERENCES users ON DELETE CASCADE
    )
    """,
    "CREATE INDEX ON memberships (user_id, tenant_id)",
    """
    CREATE TABLE past_activities (
        tenant_id uuid NOT NULL, user_id uuid NOT NULL, end_minute int NOT NULL, activity varchar NOT NULL,
        PRIMARY KEY (tenant_id, user_id, end_minute),
        FOREIGN KEY (tenant_id, user_id) REFERENCES users ON DELETE CASCADE
    )
    """,
    *[f"CALL isolate_tenants('{table}')" for table in ("groups", "memberships", "past_activities")],
]

VIEWS = [
    """
    CREATE VIEW wearings WITH (security_invoker) AS
    SELECT tenant_id, id, device_id, user_id,
        coalesce(first_minute(start), 0) AS start_minute, coalesce(first_minute("end"), 120000000) AS end_minute
    FROM assignments
    """,
    """
    CREATE VIEW user_settings WITH (security_invoker) AS
    SELECT tenant_id, users.id, users.name, timezone, activity, own_alert_pm25,
        coalesce(users.alert_pm25, tenant.alert_pm25) AS alert_pm25,
        least(own_alert_pm25, coalesce(users.alert_pm25, tenant.alert_pm25)) AS episode_pm25,
        coalesce(users.limits, tenant.limits) || own_limits AS limits
    FROM users, LATERAL (SELECT alert_pm25, limits FROM tenants WHERE id = users.tenant_id OFFSET 0) AS tenant
    """,
    "GRANT SELECT ON wearings, user_settings TO breathzone_tenant",
]

# The setting holds the ids of some groups, or of one user. Unset, the transaction reaches its whole tenant.
SCOPE = [
    """
    CREATE FUNCTION scope_ids() RETURNS uuid[] LANGUAGE sql STABLE
    RETURN nullif(current_setting('breathzone.scope', true), '')::uuid[]
    """,
    """
    CREATE FUNCTION is_scoped() RETURNS boolean LANGUAGE sql STABLE
    RETURN coalesce(current_setting('breathzone.scope', true), '') <> ''
    """,
    # In PL/pgSQL, so that a query that is not scoped pays nothing to plan them.
    """
    CREATE FUNCTION user_in_scope(wanted uuid) RETURNS boolean LANGUAGE plpgsql STABLE AS $$ BEGIN
        RETURN wanted = ANY (scope_ids())
            OR EXISTS (SELECT FROM memberships WHERE user_id = wanted AND group_id = ANY (scope_ids()));
    END $$
    """,
    """
    CREATE FUNCTION device_in_scope(wanted uuid) RETURNS boolean LANGUAGE plpgsql STABLE AS $$ BEGIN
        RETURN EXISTS (SELECT FROM assignments WHERE device_id = wanted AND user_in_scope(user_id));
    END $$
    """,
    # With `adds_any`, a row may be added before it is in scope, as a new user is before their membership.
    """
    CREATE PROCEDURE limit_to_scope(target regclass, condition text, adds_any boolean DEFAULT false)
    LANGUAGE plpgsql AS $$ BEGIN
        EXECUTE format(
            'CREATE POLICY own_scope ON %s AS RESTRICTIVE USING (NOT is_scoped() OR %s) %s',
            target, condition, CASE WHEN adds_any THEN 'WITH CHECK (true)' END);
    END $$
    """,
    "CALL limit_to_scope('users', 'user_in_scope(id)', true)",
    "CALL limit_to_scope('audit_events', 'user_in_scope(user_id)', true)",
    "CALL limit_to_scope('devices', 'device_in_scope(id)', true)",
    "CALL limit_to_scope('calibrations', 'device_in_scope(device_id)', true)",
    "CALL limit_to_scope('groups', 'id = ANY (scope_ids())')",
    "CALL limit_to_scope('memberships', 'group_id = ANY (scope_ids())')",
    "CALL limit_to_scope('webhooks', 'false')",
    "CALL limit_to_scope('jobs', 'user_in_scope(user_id) OR group_ids <@ scope_ids()', true)",
    "CALL limit_to_scope('pairings', 'user_in_scope(user_id) OR group_ids <@ scope_ids()')",
    "CALL limit_to_scope('keys', 'user_in_scope(user_id) OR device_in_scope(device_id) OR group_ids <@ scope_ids()')",
    "CALL limit_to_scope('deliveries', 'user_in_scope(user_id)')",
    *[
        f"CALL limit_to_scope('{table}', 'user_in_scope(user_id)')"
        for table in [
            "assignments",
            "alerts",
            "limit_checks",
            "personal_models",
            "push_subscriptions",
            "past_activities",
        ]
    ],
]

# API processes keep each key's holder in memory, with whether they are blinded.
BLINDING = [
    """
    CREATE FUNCTION is_blinded(tenant uuid, wanted uuid) RETURNS boolean LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path FROM CURRENT AS $$ BEGIN
        RETURN EXISTS (
            SELECT FROM memberships WHERE tenant_id = tenant AND user_id = wanted
                AND (SELECT blinded FROM groups WHERE tenant_id = tenant AND id = group_id));
    END $$
    """,
    """
    CREATE FUNCTION announce_membership_change() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
    SET search_path FROM CURRENT AS $$ BEGIN
        PERFORM pg_notify('breathzone_keys', encode(digest, 'hex')) FROM keys
        WHERE tenant_id = coalesce(NEW.tenant_id, OLD.tenant_id) AND user_id = coalesce(NEW.user_id, OLD.user_id);
        RETURN NULL;
    END $$
    """,
    """
    CREATE TRIGGER announce AFTER INSERT OR DELETE ON memberships
    FOR EACH ROW EXECUTE FUNCTION announce_membership_change()
    """,
    """
    CREATE FUNCTION announce_blinding_change() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
    SET search_path FROM CURRENT AS $$ BEGIN
        PERFORM pg_notify('breathzone_keys', encode(digest, 'hex'))
        FROM memberships JOIN keys USING (tenant_id, user_id) WHERE tenant_id = NEW.tenant_id AND group_id = NEW.id;
        RETURN NULL;
    END $$
    """,
    """
    CREATE TRIGGER announce AFTER UPDATE OF blinded ON groups FOR EACH ROW EXECUTE FUNCTION announce_blinding_change()
    """,
    # Noting when a key was used must not empty the caches.
    """
    CREATE OR REPLACE TRIGGER announce AFTER DELETE OR UPDATE OF digest, kind, role, group_ids, expires_at ON keys
    FOR EACH ROW EXECUTE FUNCTION announce_key_change()
    """,
]


def upgrade() -> None:
    for statement in [*COLUMNS, *TABLES, *VIEWS, *SCOPE, *BLINDING]:
        op.get_bind().exec_driver_sql(statement)
