"""Keep the order of a cohort's pages."""

from alembic import op

revision = "0013"
down_revision = "0012"

STATEMENTS = [
    """
    CREATE UNLOGGED TABLE cohort_orders (
        tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE, id uuid NOT NULL, created_at timestamptz NOT NULL,
        key_id uuid NOT NULL, user_ids uuid[] NOT NULL, people int NOT NULL, attention int NOT NULL,
        on_shift int NOT NULL, expires_at timestamptz NOT NULL,
        PRIMARY KEY (tenant_id, id),
        FOREIGN KEY (tenant_id, key_id) REFERENCES keys ON DELETE CASCADE
    )
    """,
    # Ids do not compress.
    "ALTER TABLE cohort_orders ALTER user_ids SET STORAGE EXTERNAL",
    "CALL isolate_tenants('cohort_orders')",
    """
    CREATE FUNCTION blank_in_cohort_orders() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        UPDATE cohort_orders SET user_ids = array_replace(user_ids, OLD.id, NULL)
        WHERE tenant_id = OLD.tenant_id AND OLD.id = ANY (user_ids);
        RETURN NULL;
    END $$
    """,
    "CREATE TRIGGER blank AFTER DELETE ON users FOR EACH ROW EXECUTE FUNCTION blank_in_cohort_orders()",
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.get_bind().exec_driver_sql(statement)
