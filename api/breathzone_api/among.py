"""The parameter of routes that read many stretches of time, a page to a connection."""

from typing import Annotated

from fastapi import Depends, Request

from breathzone.exposure.stretches.listing import Among
from breathzone_api.access import caller_of
from breathzone_api.context import context_of


async def _everyone_in_reach(request: Request) -> Among:
    caller = caller_of(request)
    return Among(context_of(request).backends.database, caller.tenant_id, caller.scope)


AmongDep = Annotated[Among, Depends(_everyone_in_reach)]
