"""The gateway's short cut answers as FastAPI does, and takes no route for which it would not."""

import asyncio
from typing import Annotated
from uuid import UUID, uuid4

import httpx
import pytest
from fastapi import Depends, Header, Response

from breathzone.kit.schemas import Input
from breathzone_api.access import allow, guarded_router
from breathzone_api.app import ROUTES, build_api, create_app
from breathzone_api.context import open_context
from breathzone_api.gateway import Gateway
from breathzone_api.short_cut import ShortCut, short_cuts
from tests.support.client import HOUR, T0, Wearer, iso, steady, this_minute

AT = f"at={iso(T0 + HOUR)}"
CHANGING = {"list_keys", "get_me"}
QUERIES = [
    *["", AT, f"at=never&{AT}", f"{AT}&at=", "at=2026-03-10T02:00:00+01:00", "at=%FF", f"{AT}&unknown=1"],
    *["limit=1", "limit=0", "cursor=x", "open=false&kind=high_now", "start=2026-03-10&end=2026-03-11"],
    f"start={iso(T0)}&end={iso(T0 + HOUR)}&step=15m",
]


def test_both_paths_give_the_same_answers(stack, tenant, wearer, outsider, with_database):
    wearer.send(steady(T0, 60, 50))
    keys = [wearer.phone().key, tenant.key, Wearer(tenant).phone().key, outsider.key]
    bodies = [b'{"time": %d, "pm25": 50}' % T0, b'[{"pm25": -50}]', b"{"]
    calls = []
    for short_cut in short_cuts(ROUTES):
        route = short_cut.route
        (method,) = route.methods
        ids = {name: uuid4() for name in route.param_convertors}
        own = route.path.format_map(ids | {"user_id": wearer.id, "device_id": wearer.device_id})
        # Where an answer tells when a key was last used, only refusals can be compared.
        if route.name not in CHANGING:
            queries = QUERIES if not short_cut.is_logged else QUERIES[:: len(QUERIES) // 3]
            calls += [(method, f"{own}?{query}", tenant.key, None) for query in queries]
            calls += [(method, f"{own}?{AT}", key, None) for key in keys[:: 3 if short_cut.is_logged else 1]]
        calls += [(method, route.path.format_map(ids), key, None) for key in (wearer.device.key, "unknown")]
        calls += [(method, own, wearer.device.key, body) for body in bodies if method == "POST"]

    async def ask(app, context, method, url, key, body):
        transport = httpx.ASGITransport(lambda scope, *rest: app(scope | {"state": {"context": context}}, *rest))
        async with httpx.AsyncClient(transport=transport, base_url="http://api") as client:
            answer = await client.request(method, url, headers={"Authorization": f"Bearer {key}"}, content=body)
        return answer.status_code, answer.headers["content-type"], answer.json()

    async def compare():
        paths, statuses = (create_app(), Gateway(build_api(), [])), set()
        async with open_context() as context:
            for call in calls:
                minute = None
                while minute != this_minute():  # An answer may name the present minute.
                    minute = this_minute()
                    short, long = [await ask(app, context, *call) for app in paths]
                assert short == long, call
                statuses.add(short[0])
        return statuses

    assert asyncio.run(compare()) >= {200, 202, 400, 401, 403, 404, 422}


async def takes_a_query(size: int = 1) -> int: ...
async def with_a_header(language: Annotated[str, Header()]) -> int: ...
async def with_a_body(body: Input) -> int: ...
async def with_a_response(response: Response) -> int: ...
async def with_a_nested_query(size: Annotated[int, Depends(takes_a_query)]) -> int: ...
async def with_a_name(user_id: str) -> int: ...
async def with_nothing() -> int: ...
def blocking(user_id: UUID) -> int: ...


@pytest.mark.parametrize(
    ("endpoint", "named"),
    [
        (with_a_header, "language"),
        (with_a_body, "body"),
        (with_a_response, "response"),
        (with_a_nested_query, "size"),
        (with_a_name, "user_id"),
        (with_nothing, "user_id"),
        (blocking, "not async"),
    ],
)
def test_a_route_whose_parameters_would_be_ignored_is_refused(endpoint, named):
    router = guarded_router("test")
    router.post("/users/{user_id}/thing", openapi_extra=allow("viewer"))(endpoint)
    with pytest.raises(TypeError, match=f"ignore .*{named}"):
        ShortCut(router.routes[0])
