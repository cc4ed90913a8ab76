"""Finish the OpenAPI document."""

from typing import Any

from breathzone_api.problems import MEDIA_TYPE, ProblemDocument
from breathzone_api.routers import readings

DESCRIPTION = """\
Personal PM2.5 exposure and forecasts from wearable sensors.

Times are RFC 3339 with an offset, and are returned in UTC. Concentrations are µg/m³, `rh` is % and `temperature` is
°C. Errors are RFC 9457 problem documents with a stable `code`. Another tenant's or another user's id is 404.
"""

_KEYS = {
    "admin": "The operator's key. It manages tenants and the shared models.",
    "tenant": "A member of staff or a program of one tenant. `x-least-role` gives the role that a route needs.",
    "user": "Reads one user's record and changes their own settings.",
    "device": "Uploads one device's readings.",
    "ingest": "Uploads for any of one tenant's devices, found by `external_id`.",
}
_PROBLEMS = {
    "400": ("Malformed", "The body cannot be parsed."),
    "401": ("Unauthorized", "No key, or one that is not known."),
    "403": ("Forbidden", "The wrong kind of key."),
    "404": ("NotFound", "It does not exist, or is someone else's."),
    "409": ("Conflict", "It conflicts with what is stored."),
    "413": ("TooLarge", "The body is past a stated limit."),
    "415": ("UnsupportedEncoding", "The body's encoding is not accepted."),
    "422": ("Invalid", "A value is not allowed. `detail` names it."),
    "429": ("RateLimited", "This key is past its rate. See `Retry-After`."),
    "503": ("Unavailable", "A part is down or overloaded. See `Retry-After`."),
}


def complete(document: dict[str, Any]) -> dict[str, Any]:
    """Add the security schemes, and put our problem documents in place of FastAPI's validation errors."""
    components = document["components"]
    components["securitySchemes"] = {
        kind: {"type": "http", "scheme": "bearer", "description": purpose} for kind, purpose in _KEYS.items()
    } | {"device_basic": {"type": "http", "scheme": "basic", "description": "Any name, and a device key as password."}}
    del components["schemas"]["HTTPValidationError"], components["schemas"]["ValidationError"]
    components["schemas"] |= readings.SCHEMAS
    components["schemas"]["Problem"] = ProblemDocument.model_json_schema() | {"title": "Problem"}
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    components["responses"] = {name: {"description": text, "content": content} for name, text in _PROBLEMS.values()}
    for operations in document["paths"].values():
        for method, operation in operations.items():
            operation["responses"].pop("422", None)
            for status in _statuses(method, operation):
                operation["responses"].setdefault(status, {"$ref": f"#/components/responses/{_PROBLEMS[status][0]}"})
    return document


def _statuses(method: str, operation: dict[str, Any]) -> list[str]:
    statuses = {"401", "403", "404", "429", "503"} if operation["security"] else set()
    if "requestBody" in operation:
        statuses |= {"400", "404", "413", "415", "422", "503"}
    if any(parameter["in"] == "query" for parameter in operation.get("parameters", [])):
        statuses.add("422")
    if method != "get":
        statuses.add("409")
    return sorted(statuses)
