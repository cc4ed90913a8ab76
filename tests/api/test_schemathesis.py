"""Generated requests, valid and not, for every operation and each kind of key that may call it.

For a longer run: FUZZ_EXAMPLES=200 pytest tests/api/test_schemathesis.py
"""

import os
from contextlib import suppress
from functools import cached_property

import pytest
import requests
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core import NOT_SET
from schemathesis.specs.openapi import checks

from breathzone_api.app import build_api
from tests.support.client import HOUR, T0, Wearer, iso, steady, this_minute
from tests.support.receiver import Receiver
from tests.support.things import PUSH_KEYS, Things

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 8))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# A stream never ends, and a new shared model would change other tests' forecasts.
LEFT_OUT = {("stream_events", "tenant"), ("stream_events", "user"), ("retrain", "admin")}
# Like each DELETE, these get a tenant of their own: they end a key, use up a quota or change the whole tenant.
APART = {"rotate_key", "update_group", "create_webhook", "create_push_subscription", "update_tenant"}
# The service calls these addresses, so none that is generated may reach it.
DESTINATIONS = {"create_webhook": "url", "update_webhook": "url", "create_push_subscription": "endpoint"}
FITTING = {"start": iso(T0), "end": iso(T0 + HOUR), "at": iso(T0 + HOUR), "keys": PUSH_KEYS}

DOCUMENT = build_api().openapi()
SCHEMA = schemathesis.openapi.from_dict(DOCUMENT)
SCHEMA.config.generation.update(with_security_parameters=False)
CALLS = [
    pytest.param(path, method, described["operationId"], kind, id=f"{described['operationId']}-{kind}")
    for path, operations in DOCUMENT["paths"].items()
    for method, described in operations.items()
    for kind in [name for entry in described["security"] for name in entry if name != "device_basic"] or ["no"]
    if (described["operationId"], kind) not in LEFT_OUT
]


class Cast(Things):
    """A tenant with one of everything, so that requests get past 404."""

    def __init__(self, stack, endpoint):
        super().__init__(Wearer(stack.admin.new_tenant()), endpoint.url)

    @cached_property
    def keys(self):
        keys = {"admin": self.tenant.stack.admin.key, "tenant": self.tenant.key, "device": self.wearer.device.key}
        return keys | {"user": self.wearer.phone().key, "ingest": self.tenant.post("/ingest-keys")["key"], "no": "none"}


@pytest.fixture(scope="module")
def new_cast(stack):
    made = []
    with Receiver() as endpoint:

        def make():
            made.append(Cast(stack, endpoint))
            return made[-1]

        make.endpoint = endpoint
        yield make
        for cast in made:
            stack.admin.call("DELETE", f"/admin/tenants/{cast.tenant.id}")


@pytest.fixture(scope="module")
def standing_cast(new_cast):
    cast = new_cast()
    cast.wearer.send(steady(T0, 60, 12) + steady(this_minute() - 3600, 60, 80, rh=50))
    return cast


@pytest.fixture(scope="module")
def session():
    with requests.Session() as made:
        made.trust_env = False
        yield made


def make_real(case, name, cast, endpoint):
    case.path_parameters = {parameter: cast[parameter] for parameter in case.path_parameters or ()}
    for values in (case.query, case.body):
        if isinstance(values, dict):
            real = {name: name for name in ("user_id", "device_id", "group_id")} | {"confirm": "tenant_id"}
            values.update({field: cast[real[field]] for field in real if len(str(values.get(field))) == 36})
            # Half the time, values that chance would never make fit.
            if len(str(values)) % 2:
                values.update({field: FITTING[field] for field in FITTING if len(str(values.get(field))) > 18})
    if name in DESTINATIONS:
        if isinstance(case.body, dict):
            case.body = case.body | {DESTINATIONS[name]: endpoint.url}
        elif case.body is not NOT_SET:
            case.body = []


def test_every_address_that_the_service_calls_is_pinned():
    takes_address = {
        described["operationId"]
        for operations in DOCUMENT["paths"].values()
        for described in operations.values()
        for name, schema in DOCUMENT["components"]["schemas"].items()
        if f"/{name}'" in str(described.get("requestBody")) and {"url", "endpoint"} & set(schema.get("properties", ()))
    }
    assert takes_address == set(DESTINATIONS)


@pytest.mark.parametrize(("path", "method", "name", "kind"), CALLS)
def test_answers_match_the_document(stack, session, new_cast, standing_cast, path, method, name, kind):
    cast = new_cast() if method == "delete" or name in APART else standing_cast
    operation, statuses = SCHEMA[path][method], set()

    def fuzz(mode, examples):
        @settings(max_examples=examples, phases=[Phase.generate], report_multiple_bugs=False)
        @given(operation.as_strategy(mode))
        def attempt(case):
            make_real(case, name, cast, new_cast.endpoint)
            headers = {"Authorization": f"Bearer {cast.keys[kind]}"}
            response = case.call(stack.url, session, headers, allow_redirects=False, timeout=60)
            statuses.add(response.status_code)
            case.validate_response(response, checks=CHECKS)

        attempt()

    described = DOCUMENT["paths"][path][method]
    varies = "requestBody" in described or any(each["in"] == "query" for each in described.get("parameters", ()))
    fuzz(GenerationMode.POSITIVE, EXAMPLES if varies else 1)
    if varies:
        with suppress(Unsatisfiable):  # Any text is a valid file, and a valid query.
            fuzz(GenerationMode.NEGATIVE, EXAMPLES // 2)
    if name == "update_tenant":
        cast.tenant.patch("/tenant", {"trains_shared_model": False})
    assert statuses - {401, 403}
