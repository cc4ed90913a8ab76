from contextlib import suppress
from uuid import UUID

import asyncpg

from breathzone.kit.errors import Conflict
from breathzone.store.scope import Scope
from tests.support.client import Wearer


def test_a_lifted_scope_nests_and_comes_back_after_a_refusal(tenant, wearer, with_database):
    Wearer(tenant)

    async def count_users(database):
        async with database.transaction(UUID(tenant.id), scope=Scope(user_id=UUID(wearer.id))) as transaction:
            with suppress(Conflict):
                async with transaction.whole_tenant():
                    async with transaction.whole_tenant():
                        pass
                    inside = await transaction.connection.fetchval("SELECT count(*) FROM users")
                    raise Conflict("Refused.")
            return inside, await transaction.connection.fetchval("SELECT count(*) FROM users")

    assert with_database(count_users) == (2, 1)


def test_a_pooled_connection_that_the_server_ended_is_replaced(stack, tenant, with_database):
    async def backend_of(database):
        async with database.transaction(UUID(tenant.id)) as transaction:
            return await transaction.connection.fetchval("SELECT pg_backend_pid()")

    async def twice(database):
        first, operator = await backend_of(database), await asyncpg.connect(stack.database_url)
        await operator.execute("SELECT pg_terminate_backend($1, 10000)", first)
        await operator.close()
        return first, await backend_of(database)

    first, second = with_database(twice)
    assert first != second
