"""Work that takes longer than a request."""

from typing import Annotated
from uuid import UUID

from fastapi import Query

from breathzone.kit.errors import Forbidden, Invalid
from breathzone.kit.schemas import Page, Text
from breathzone.store.jobs import service
from breathzone.store.jobs.schemas import JobRead, RetrainRequest
from breathzone.store.paging import Paging, matching, page_of
from breathzone.store.tables.jobs import Job
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import CallerDep, ContextDep, TransactionDep

router = guarded_router("jobs")


class JobFilter(Paging):
    kind: Text | None = None
    user_id: UUID | None = None


@router.post("/admin/retrain", status_code=202, openapi_extra=allow("manager", "admin", scoped=True))
async def retrain(context: ContextDep, caller: CallerDep, wanted: RetrainRequest | None = None) -> JobRead:
    """With a tenant key, tune one user's model or every user's. With the admin key, retrain the shared model.

    A model goes into service only if it beats the one there on later data; `result.promoted` says whether it did.
    """
    user_id = wanted.user_id if wanted else None
    if caller.kind == "admin":
        if user_id:
            raise Invalid("user_id needs that user's tenant key. The admin key retrains the shared model.")
        return await service.retrain_shared(context.backends)
    if not (user_id or caller.scope.everyone):
        raise Forbidden("A key that is limited to groups tunes one user at a time.", code="whole_tenant_needed")
    async with context.backends.database.transaction(caller.tenant_id, caller.key_id, caller.scope) as transaction:
        return JobRead.of(await service.tune(transaction, user_id))


@router.get("/jobs/{job_id}", openapi_extra=allow("viewer", "admin", scoped=True))
async def get_job(context: ContextDep, caller: CallerDep, job_id: UUID) -> JobRead:
    return await service.read(
        context.backends.database, None if caller.kind == "admin" else caller.tenant_id, job_id, caller.scope
    )


@router.get("/jobs", openapi_extra=allow("viewer", scoped=True))
async def list_jobs(transaction: TransactionDep, wanted: Annotated[JobFilter, Query()]) -> Page[JobRead]:
    """Newest first."""
    jobs, cursor = await page_of(transaction, Job, wanted, *matching(Job, wanted), newest_first=True)
    return Page(items=list(map(JobRead.of, jobs)), next=cursor)
