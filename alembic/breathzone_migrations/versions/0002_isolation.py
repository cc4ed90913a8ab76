"""Add row-level security, monthly partitions, storage settings and change notifications."""

from alembic import op

revision = "0002"
down_revision = "0001"

TENANT_TABLES = (
    "users keys audit_events devices assignments calibrations inbox device_states chunks hours erased_spans "
    "personal_models jobs"
)

STATEMENTS = [
    # Roles belong to the whole server, so another database's migration may have made this one.
    """
    DO $$ BEGIN
        IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'breathzone_tenant') THEN
            CREATE ROLE breathzone_tenant NOLOGIN;
        END IF;
        IF NOT pg_has_role('breathzone_tenant', 'SET') THEN
            GRANT breathzone_tenant TO CURRENT_USER;
        END IF;
        IF (SELECT rolsuper OR rolbypassrls FROM pg_roles WHERE rolname = 'breathzone_tenant') THEN
            RAISE 'The role breathzone_tenant must not bypass row-level security.';
        END IF;
    END $$
    """,
    # Grants on the parent only: a partition that is queried by name ignores its parent's policy.
    """
    CREATE PROCEDURE isolate_tenants(target regclass, tenant_column name DEFAULT 'tenant_id') LANGUAGE plpgsql AS $$
    BEGIN
        EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', target);
        EXECUTE format(
            'CREATE POLICY own_tenant ON %s '
            'USING (%I = (SELECT nullif(current_setting(''breathzone.tenant'', true), '''')::uuid))',
            target, tenant_column);
        EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON %s TO breathzone_tenant', target);
    END $$
    """,
    "CALL isolate_tenants('tenants', 'id')",
    *[f"CALL isolate_tenants('{table}')" for table in TENANT_TABLES.split()],
    "GRANT SELECT ON shared_models TO breathzone_tenant",
    """
    CREATE VIEW blocks WITH (security_invoker) AS
    SELECT tenant_id, device_id, start_minute, rows, extras FROM chunks
    UNION ALL
    SELECT tenant_id, device_id, start_minute, rows, extras FROM device_states
    """,
    "GRANT SELECT ON blocks TO breathzone_tenant",
    """
    CREATE FUNCTION first_minute(moment timestamptz) RETURNS int LANGUAGE sql STABLE
    RETURN ceil(date_part('epoch', moment) / 60)::int
    """,
    # Attaching a table blocks no reader or writer, as creating it as a partition would.
    """
    CREATE FUNCTION ensure_partitions(minutes int[]) RETURNS void LANGUAGE plpgsql AS $$
    DECLARE
        month timestamp;
        parent text;
        child text;
    BEGIN
        FOR month IN
            SELECT DISTINCT date_trunc('month', timestamp 'epoch' + minute * interval '1 minute')
            FROM unnest(minutes) AS minute
        LOOP
            FOREACH parent IN ARRAY ARRAY['chunks', 'hours'] LOOP
                child := parent || to_char(month, '_YYYY_MM');
                CONTINUE WHEN to_regclass(child) IS NOT NULL;
                LOCK ONLY chunks, ONLY hours IN SHARE UPDATE EXCLUSIVE MODE;
                CONTINUE WHEN to_regclass(child) IS NOT NULL;
                EXECUTE format(
                    'CREATE TABLE %I (LIKE %I INCLUDING STORAGE) WITH (fillfactor = %s)',
                    child, parent, CASE parent WHEN 'hours' THEN 85 ELSE 100 END);
                EXECUTE format(
                    'ALTER TABLE %I ATTACH PARTITION %I FOR VALUES FROM (%s) TO (%s)', parent, child,
                    (extract(epoch FROM month) / 60)::int, (extract(epoch FROM month + interval '1 month') / 60)::int);
            END LOOP;
        END LOOP;
    END $$
    """,
    # Packed floats do not compress, and trying costs more than the rest of an insert.
    *[
        f"ALTER TABLE {table} ALTER rows SET STORAGE EXTERNAL, ALTER extras SET STORAGE EXTERNAL"
        for table in ("inbox", "device_states", "chunks")
    ],
    """
    ALTER TABLE inbox SET (
        toast_tuple_target = 8160,
        autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, autovacuum_vacuum_cost_delay = 0
    )
    """,
    "ALTER TABLE device_states SET (toast_tuple_target = 8160)",
    """
    CREATE FUNCTION announce_key_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        PERFORM pg_notify('breathzone_keys', encode(OLD.digest, 'hex'));
        RETURN NULL;
    END $$
    """,
    "CREATE TRIGGER announce AFTER UPDATE OR DELETE ON keys FOR EACH ROW EXECUTE FUNCTION announce_key_change()",
    """
    CREATE FUNCTION announce_model_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        NOTIFY breathzone_models;
        RETURN NULL;
    END $$
    """,
    "CREATE TRIGGER announce AFTER UPDATE OR DELETE ON shared_models EXECUTE FUNCTION announce_model_change()",
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.get_bind().exec_driver_sql(statement)
