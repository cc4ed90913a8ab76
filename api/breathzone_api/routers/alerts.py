"""Alerts, as episodes."""

from typing import Annotated, Any
from uuid import UUID

from fastapi import Query
from pydantic import Field
from sqlmodel import col

from breathzone.alerts.schemas import AlertRead, Kind
from breathzone.kit.schemas import Page
from breathzone.store.database import Transaction
from breathzone.store.paging import Paging, page_of
from breathzone.store.tables.accounts import User
from breathzone.store.tables.alerts import Alert
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import TransactionDep

router = guarded_router("alerts")


class AlertFilter(Paging):
    open: bool | None = Field(None, description="Only open episodes, or only closed ones.")
    kind: Kind | None = None


AlertQuery = Annotated[AlertFilter, Query()]


@router.get("/users/{user_id}/alerts", openapi_extra=allow("viewer", "user", scoped=True))
async def list_user_alerts(transaction: TransactionDep, user_id: UUID, wanted: AlertQuery) -> Page[AlertRead]:
    """Newest first."""
    await transaction.get(User, user_id)
    return await _page(transaction, wanted, [Alert.user_id == user_id])


@router.get("/alerts", openapi_extra=allow("viewer", scoped=True))
async def list_alerts(transaction: TransactionDep, wanted: AlertQuery) -> Page[AlertRead]:
    """Every wearer's, newest first."""
    return await _page(transaction, wanted, [])


async def _page(transaction: Transaction, wanted: AlertFilter, conditions: list[Any]) -> Page[AlertRead]:
    if wanted.open is not None:
        conditions.append(col(Alert.closed_at).is_(None) if wanted.open else col(Alert.closed_at).is_not(None))
    if wanted.kind:
        conditions.append(Alert.kind == wanted.kind)
    rows, cursor = await page_of(transaction, Alert, wanted, *conditions, newest_first=True)
    return Page(items=list(map(AlertRead.of, rows)), next=cursor)
