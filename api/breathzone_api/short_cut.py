"""Call an endpoint directly, since FastAPI's routing and parameter solving cost more than most endpoints do.

That is possible where it takes only `request`, ids in its path, query parameters, and dependencies that take only
`request`. Every GET of that kind gets a short cut.
"""

from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from inspect import isasyncgenfunction, isclass, iscoroutinefunction, signature
from typing import Any, TypeVar, cast
from uuid import UUID

from asyncpg.pgproto import pgproto
from fastapi.dependencies.models import Dependant
from fastapi.dependencies.utils import request_params_to_args
from fastapi.routing import serialize_response
from pydantic import BaseModel
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response

from breathzone_api.access import GuardedRoute

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])

_marked: set[Callable[..., Any]] = set()


def short_cut(endpoint: Endpoint) -> Endpoint:
    """Put this under a busy route's decorator. The API then does not start unless it has one, nor log its successes."""
    _marked.add(endpoint)
    return endpoint


def short_cuts(routes: Iterable[GuardedRoute]) -> list["ShortCut"]:
    return [
        ShortCut(each)
        for each in routes
        if each.endpoint in _marked or (each.methods == {"GET"} and not _obstacles(each))
    ]


class ShortCut:
    """Refuses, when it is made, a route that it would not answer as FastAPI does."""

    def __init__(self, route: GuardedRoute) -> None:
        if obstacles := _obstacles(route):
            raise TypeError(f"{route.name} cannot take the short cut, which would ignore {', '.join(obstacles)}.")
        self.route = route
        self.is_logged = route.endpoint not in _marked
        fields = route.dependant.query_params
        self._needs_query = bool(request_params_to_args(fields, QueryParams())[1])
        self._defaults = {field.name: _default_maker(field) for field in fields}
        calls: dict[Any, Any] = {each.name: each.call for each in route.dependant.dependencies}
        self._awaited = {name: call for name, call in calls.items() if iscoroutinefunction(call)}
        self._entered = {name: asynccontextmanager(call) for name, call in calls.items() if isasyncgenfunction(call)}

    def arguments(self, request: Request, ids: list[str]) -> dict[str, Any] | None:
        """`ids` are those in the path. Return None for a request with a mistake, which FastAPI then explains."""
        if request.scope["query_string"] or self._needs_query:
            values, mistakes = request_params_to_args(self.route.dependant.query_params, request.query_params)
            if mistakes:
                return None
        else:
            values = {name: make() for name, make in self._defaults.items()}
        named = request.scope["path_params"] = dict(zip(self.route.param_convertors, ids, strict=True))
        # asyncpg's UUID is the standard one in C: quicker to parse, to print and to send.
        return values | {name: pgproto.UUID(text) for name, text in named.items()}

    async def answer(self, request: Request, arguments: dict[str, Any]) -> Response:
        route = request.scope["route"] = self.route
        await route.admit(request)
        if route.dependant.request_param_name:
            arguments[route.dependant.request_param_name] = request
        for name, dependency in self._awaited.items():
            arguments[name] = await dependency(request)
        if not self._entered:
            return await self._call(arguments)
        async with AsyncExitStack() as stack:
            for name, manager in self._entered.items():
                arguments[name] = await stack.enter_async_context(manager(request))
            return await self._call(arguments)

    async def _call(self, arguments: dict[str, Any]) -> Response:
        answer = await self.route.endpoint(**arguments)
        if isinstance(answer, Response):
            return answer
        body = await serialize_response(field=self.route.response_field, response_content=answer, dump_json=True)
        return Response(body, self.route.status_code or 200, media_type="application/json")


def _default_maker(field: Any) -> Callable[[], object]:
    kind = field.field_info.annotation
    is_model = isclass(kind) and issubclass(kind, BaseModel)
    return cast(Callable[[], object], kind if is_model else field.get_default)


def _obstacles(route: GuardedRoute) -> list[str]:
    dependant = route.dependant
    ids = {field.name for field in dependant.path_params if field.field_info.annotation is UUID}
    supplied = {dependant.request_param_name, *ids, *(field.name for field in dependant.query_params)}
    supplied |= {each.name for each in dependant.dependencies if _needs_only_request(each)}
    found = [f"the parameter {name}" for name in signature(route.endpoint).parameters if name not in supplied]
    found += [f"{{{name}}} in its path" for name in route.param_convertors if name not in ids]
    checks = {
        "its route's dependencies": route.dependencies,
        "that it is public": not route.schemes,
        "that it is not async": not iscoroutinefunction(route.endpoint),
        "that it has no response model": not route.response_field,
        "the options of its response model": route.response_model_include
        or route.response_model_exclude
        or route.response_model_exclude_unset
        or route.response_model_exclude_defaults
        or route.response_model_exclude_none,
    }
    return found + [obstacle for obstacle, applies in checks.items() if applies]


def _needs_only_request(dependency: Dependant) -> bool:
    call: Any = dependency.call
    ends_with_endpoint = iscoroutinefunction(call) or (isasyncgenfunction(call) and dependency.scope == "function")
    return ends_with_endpoint and list(signature(call).parameters) == [dependency.request_param_name]
