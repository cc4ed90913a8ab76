"""A wearer's personal models: kept with their scores, and put in service one at a time."""

from datetime import datetime
from typing import Any
from uuid import UUID

from pydantic import Field
from sqlmodel import col, delete, select, update

from breathzone.accounts.users.changes import touch_users
from breathzone.forecasts.registry import shared_in_service
from breathzone.kit.errors import Conflict, NotFound
from breathzone.kit.schemas import Input, Output, Text
from breathzone.store.audit.service import record
from breathzone.store.cache import Cache
from breathzone.store.database import Transaction
from breathzone.store.tables.accounts import User
from breathzone.store.tables.models import PersonalModel

KEPT_VERSIONS = 30


class PersonalModelRead(Output):
    id: UUID = Field(description="A forecast gives this as `model.version`.")
    shared_version: str = Field(description="The shared model that it was tuned on, and runs with.")
    in_service: bool
    trained_through: datetime
    scores: dict[str, Any] = Field(description="On later data that it was not trained on.")
    created_at: datetime


class ModelChoice(Input):
    id: UUID | None = Field(
        description="One of this user's models, or null for the shared model alone.", examples=[None]
    )


class SharedModelChoice(Input):
    version: Text = Field(examples=["3f9a1c2e7b04"])


class SharedModelRead(Output):
    version: str
    in_service: bool
    shipped: bool
    trained_through: datetime | None
    scores: dict[str, Any]
    created_at: datetime


async def made_by_job(transaction: Transaction, user_id: UUID, job_id: UUID) -> PersonalModel | None:
    query = select(PersonalModel).where(*_of_user(transaction, user_id), PersonalModel.job_id == job_id)
    return (await transaction.session.exec(query)).first()


async def add(transaction: Transaction, cache: Cache, model: PersonalModel) -> PersonalModel:
    """Store what a job trained, in service if it says so. A job that runs twice keeps its first model."""
    await transaction.get(User, model.user_id, lock=True)
    if earlier := await made_by_job(transaction, model.user_id, model.job_id):
        return earlier
    if model.in_service:
        await _retire(transaction, cache, model.user_id, model.shared_version)
    transaction.session.add(model)
    own = _of_user(transaction, model.user_id)
    oldest = select(PersonalModel.id).where(*own).order_by(col(PersonalModel.id).desc()).offset(KEPT_VERSIONS)
    await transaction.session.exec(
        delete(PersonalModel).where(*own, ~col(PersonalModel.in_service), col(PersonalModel.id).in_(oldest))
    )
    return model


async def choose(transaction: Transaction, cache: Cache, user_id: UUID, model_id: UUID | None) -> None:
    """Roll back or forward by hand."""
    await transaction.get(User, user_id, lock=True)
    shared = await shared_in_service(transaction.connection)
    model = await transaction.get(PersonalModel, model_id) if model_id else None
    if model and model.user_id != user_id:
        raise NotFound("model of this user")
    if model and (shared is None or model.shared_version != shared.version):
        raise Conflict("That model was tuned on a shared model that is no longer in service.", code="model_outdated")
    if shared:
        await _retire(transaction, cache, user_id, shared.version)
    if model:
        model.in_service = True
    record(transaction, "model.chosen", user_id=user_id, model_id=model_id)


def _of_user(transaction: Transaction, user_id: UUID) -> tuple[Any, ...]:
    return PersonalModel.tenant_id == transaction.tenant_id, PersonalModel.user_id == user_id


async def _retire(transaction: Transaction, cache: Cache, user_id: UUID, shared_version: str) -> None:
    await touch_users(transaction.connection, cache, transaction.tenant_id, [user_id])
    await transaction.session.exec(
        update(PersonalModel)
        .where(*_of_user(transaction, user_id), col(PersonalModel.shared_version) == shared_version)
        .values(in_service=False)
    )
