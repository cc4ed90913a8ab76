"""Who may call a route. A route that does not say cannot be built.

The declaration is the route's OpenAPI `security`, so the document and the guard cannot drift apart. The guard runs
before the body is read.
"""

import base64
import binascii
from collections.abc import Callable, Coroutine
from typing import Any, Literal
from uuid import UUID

from fastapi import APIRouter
from fastapi.routing import APIRoute
from starlette.requests import Request
from starlette.responses import Response

from breathzone.accounts.keys.callers import ROLES, Caller, Role
from breathzone.accounts.reach import reaches
from breathzone.kit.errors import Forbidden, NotFound, Unauthorized
from breathzone.store.subjects import SubjectKind
from breathzone_api.bodies import SMALL_BYTES, read_body
from breathzone_api.context import context_of

MAX_JSON_BYTES = 2**20

# Staff are named by the least role that will do. `device_basic` is a device key as the Basic password, for firmware
# that can send nothing else.
Holder = Role | Literal["admin", "user", "device", "device_basic", "ingest"]

PUBLIC: dict[str, Any] = {"security": []}

_NAMED_IN_PATHS: dict[SubjectKind, str] = {"user": "user_id", "device": "device_id"}


def allow(*holders: Holder, scoped: bool = False, blinded: bool = False) -> dict[str, Any]:
    """Pass as `openapi_extra`. Any `{user_id}` or `{device_id}` in the path must be within the caller's scope.

    `scoped` admits staff who are limited to groups, so the route must read through the caller's scope, as
    `TransactionDep` does. `blinded` admits wearers who may not see levels.
    """
    rule: dict[str, Any] = {"security": [{"tenant" if holder in ROLES else holder: []} for holder in holders]}
    if roles := [holder for holder in holders if holder in ROLES]:
        rule |= {"x-least-role": roles[0], "x-open-to-scoped": scoped}
    if "user" in holders:
        rule["x-open-to-blinded"] = blinded
    return rule


def guarded_router(tag: str) -> APIRouter:
    return APIRouter(route_class=GuardedRoute, tags=[tag], generate_unique_id_function=lambda route: route.name)


def caller_of(request: Request) -> Caller:
    caller: Caller = request.scope["caller"]
    return caller


class _ReadRequest(Request):
    """A request whose body was read within limits, and is JSON whatever `curl -d` labelled it."""

    def __init__(self, request: Request, body: bytes) -> None:
        kept = [header for header in request.scope["headers"] if header[0] != b"content-type"]
        request.scope["headers"] = [*kept, (b"content-type", b"application/json")]
        super().__init__(request.scope, request.receive)
        self._read = body

    async def body(self) -> bytes:
        return self._read


class GuardedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        if "security" not in (self.openapi_extra or {}):
            raise TypeError(f"{self.path} must declare who may call it, with openapi_extra=allow(...) or PUBLIC.")
        self.schemes: list[str] = [name for entry in (self.openapi_extra or {})["security"] for name in entry]
        self._kinds = {scheme.removesuffix("_basic") for scheme in self.schemes}
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            if self.schemes:
                await self.admit(request)
            if self.body_field:
                request = _ReadRequest(
                    request, await read_body(request, MAX_JSON_BYTES if self.schemes else SMALL_BYTES)
                )
            return await handle(request)

        return guarded

    async def admit(self, request: Request) -> None:
        caller = await context_of(request).keyring.admit(self._secret(request))
        request.scope["caller"] = caller
        if caller.kind not in self._kinds:
            wanted = " or ".join(sorted(self._kinds))
            raise Forbidden(f"This call needs a key of the kind {wanted}, not {caller.kind}.", code="wrong_key_kind")
        if caller.kind == "tenant" or caller.is_blinded:
            self._require_rights(caller)
        for kind, parameter in _NAMED_IN_PATHS.items():
            named = request.scope["path_params"].get(parameter)
            if named is not None and not caller.scope.everyone:
                await _require_reach(request, caller, kind, named)

    def _require_rights(self, caller: Caller) -> None:
        rule = self.openapi_extra or {}
        if caller.is_blinded:
            if not rule["x-open-to-blinded"]:
                raise Forbidden("Levels are not shown to the members of a blinded group.", code="blinded")
        elif not caller.has_role(rule["x-least-role"]):
            raise Forbidden(f"This needs the role {rule['x-least-role']}, not {caller.role}.", code="wrong_role")
        elif caller.group_ids is not None and not rule["x-open-to-scoped"]:
            raise Forbidden("This needs a key that is not limited to groups.", code="whole_tenant_needed")

    def _secret(self, request: Request) -> str:
        for name, value in request.scope["headers"]:
            if name == b"authorization":
                method, _, credentials = value.partition(b" ")
                if method.lower() == b"bearer":
                    return str(credentials.strip(), errors="replace")
                if method.lower() == b"basic" and "device_basic" in self.schemes:
                    try:
                        return str(base64.b64decode(credentials).partition(b":")[2], errors="replace")
                    except binascii.Error:
                        break
        raise Unauthorized("Send a key, as the header `Authorization: Bearer KEY`.")


async def _require_reach(request: Request, caller: Caller, kind: SubjectKind, named: str) -> None:
    try:
        subject_id = UUID(named)
    except ValueError:
        raise NotFound(kind) from None
    if not await reaches(context_of(request).backends.database, caller.tenant_id, caller.scope, kind, subject_id):
        raise NotFound(kind)
