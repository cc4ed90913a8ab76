"""What a wearer is about to breathe, and the models that say so."""

from typing import Annotated
from uuid import UUID

from fastapi import Query, Request, Response

from breathzone.forecasts import versions
from breathzone.forecasts.accuracy import TrackRecord
from breathzone.forecasts.answers import Forecast
from breathzone.forecasts.registry import shared_in_service
from breathzone.forecasts.versions import ModelChoice, PersonalModelRead
from breathzone.kit.schemas import Page
from breathzone.store.paging import page_of
from breathzone.store.tables.accounts import User
from breathzone.store.tables.models import PersonalModel
from breathzone_api.access import allow, caller_of, guarded_router
from breathzone_api.bodies import json_response
from breathzone_api.context import context_of
from breathzone_api.dependencies import At, CallerDep, ContextDep, PagingQuery, TransactionDep, minute_asked
from breathzone_api.short_cut import short_cut

router = guarded_router("forecasts")


@router.get("/users/{user_id}/forecast", response_model=Forecast, openapi_extra=allow("viewer", "user", scoped=True))
@short_cut
async def get_forecast(request: Request, user_id: UUID, at: At = None) -> Response:
    """The next 5, 15, 30 and 60 minutes, the chance of high air, and the next hour's mean.

    With `at`, the model in service now runs on the history before it.
    """
    forecasts = context_of(request).forecasts
    return json_response(await forecasts.for_user(caller_of(request).tenant_id, user_id, minute_asked(at)))


@router.get("/devices/{device_id}/forecast", response_model=Forecast, openapi_extra=allow("viewer", scoped=True))
async def get_station_forecast(context: ContextDep, caller: CallerDep, device_id: UUID, at: At = None) -> Response:
    """The same as a wearer's, for a fixed station."""
    return json_response(
        await context.forecasts.for_device(caller.tenant_id, device_id, minute_asked(at), caller.scope)
    )


@router.get(
    "/users/{user_id}/forecast/accuracy", response_model=TrackRecord, openapi_extra=allow("viewer", "user", scoped=True)
)
async def get_forecast_accuracy(
    request: Request, user_id: UUID, days: Annotated[int, Query(ge=1, le=28)] = 7
) -> Response:
    """Errors beside persistence's, and how warnings did, on this wearer's last days that the model was not trained on.

    Readings of the hour under way can take five minutes to count.
    """
    forecasts = context_of(request).forecasts
    return json_response(await forecasts.track_record(caller_of(request).tenant_id, user_id, days))


@router.get("/users/{user_id}/models", openapi_extra=allow("viewer", "user", scoped=True))
async def list_personal_models(
    transaction: TransactionDep, user_id: UUID, paging: PagingQuery
) -> Page[PersonalModelRead]:
    """The wearer's last 30 personal models, newest first."""
    await transaction.get(User, user_id)
    shared = await shared_in_service(transaction.connection)
    models, cursor = await page_of(
        transaction, PersonalModel, paging, PersonalModel.user_id == user_id, newest_first=True
    )
    current = shared.version if shared else None
    items = [
        PersonalModelRead.of(each, in_service=each.in_service and each.shared_version == current) for each in models
    ]
    return Page(items=items, next=cursor)


@router.put("/users/{user_id}/model", status_code=204, openapi_extra=allow("manager", scoped=True))
async def choose_personal_model(
    transaction: TransactionDep, context: ContextDep, user_id: UUID, choice: ModelChoice
) -> None:
    """Roll back to an earlier personal model, or to the shared model alone."""
    await versions.choose(transaction, context.backends.cache, user_id, choice.id)
