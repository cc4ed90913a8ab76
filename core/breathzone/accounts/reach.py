"""Check that what a request names is within its caller's scope."""

from datetime import datetime
from uuid import UUID

from breathzone.kit.errors import Forbidden
from breathzone.store.database import Database, Transaction
from breathzone.store.scope import Scope
from breathzone.store.subjects import SubjectKind

_IS_VISIBLE = "SELECT true FROM {kind}s WHERE tenant_id = $1 AND id = $2"
_WEARINGS = """
SELECT count(*) FROM assignments WHERE tenant_id = $1 AND device_id = $2
    AND tstzrange(start, "end") && tstzrange($3, $4)
"""


async def reaches(database: Database, tenant_id: UUID, scope: Scope, kind: SubjectKind, subject_id: UUID) -> bool:
    if scope.everyone or subject_id == (scope.user_id if kind == "user" else scope.device_id):
        return True
    if not (scope.group_ids or (scope.user_id and kind == "device")):
        return False
    async with database.reading(tenant_id, scope) as connection:
        return bool(await connection.fetchval(_IS_VISIBLE.format(kind=kind), tenant_id, subject_id))


async def require_own_time(
    transaction: Transaction, device_id: UUID, start: datetime | None = None, end: datetime | None = None
) -> None:
    """Refuse if someone outside the caller's scope had this device in this time, by default ever."""
    if transaction.scope.everyone:
        return
    question = _WEARINGS, transaction.tenant_id, device_id, start, end
    visible = await transaction.connection.fetchval(*question)
    async with transaction.whole_tenant():
        if await transaction.connection.fetchval(*question) > visible:
            raise Forbidden(
                "Someone whom this key does not reach had the device in that time. Ask a manager of the whole tenant.",
                code="shared_device",
            )
