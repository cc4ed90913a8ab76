"""Whether this process lives, and whether the whole service is ready."""

from fastapi import Response

from breathzone.overviews.readiness import Readiness
from breathzone_api.access import PUBLIC, guarded_router
from breathzone_api.dependencies import ContextDep

router = guarded_router("health")


@router.get("/healthz", openapi_extra=PUBLIC)
async def is_alive() -> dict[str, bool]:
    """Use this for a load balancer: the API takes uploads while other parts are down."""
    return {"alive": True}


@router.get("/readyz", responses={503: {"model": Readiness}}, openapi_extra=PUBLIC)
async def is_ready(context: ContextDep, response: Response) -> Readiness:
    """200 once every part answers."""
    readiness = await context.readiness.submit(None, None)
    response.status_code = 200 if all(readiness.parts.values()) else 503
    return readiness
