"""Every failure, as an RFC 9457 problem document."""

from http import HTTPStatus

import msgspec
import structlog
from asyncpg import IntegrityConstraintViolationError
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm.exc import StaleDataError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from breathzone.kit.errors import Conflict, Invalid, Malformed, NotFound, Problem, Unavailable
from breathzone.kit.transient import is_transient

MEDIA_TYPE = "application/problem+json"
_MAX_FAULTS = 20

log = structlog.get_logger()


class ProblemDocument(BaseModel):
    """RFC 9457. Some problems add members, such as `rejected` or `errors`."""

    model_config = ConfigDict(extra="allow")

    type: str = Field(examples=["about:blank"])
    title: str = Field(examples=["Not Found"])
    status: int = Field(examples=[404])
    code: str = Field(description="Stable, for programs.", examples=["not_found"])
    detail: str = Field(description="The cause, for people.", examples=["There is no such user."])


def problem_response(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        problem = Problem(error.detail, code=HTTPStatus(status).name.lower())
    else:
        problem = _as_problem(error)
        status, headers = problem.status, problem.headers
    document = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "code": problem.code}
    detail = problem.detail.encode(errors="replace").decode()
    return Response(msgspec.json.encode(document | {"detail": detail} | problem.members), status, headers, MEDIA_TYPE)


def _as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, RequestValidationError):
        return _invalid(error)
    if isinstance(error, ClientDisconnect):
        return Malformed("The connection closed before the body had arrived.")
    if isinstance(error, IntegrityError | IntegrityConstraintViolationError | StaleDataError):
        return Conflict("Another request changed the same thing at the same moment. Try again.")
    if is_transient(error):
        return Unavailable("The database is not answering. Try again shortly.", code="database_unavailable")
    log.error("a request failed", exc_info=error)
    return Problem("The service met a fault. The operator's log has it under this answer's X-Request-ID.")


def _invalid(error: RequestValidationError) -> Problem:
    found = list(error.errors())[:_MAX_FAULTS]
    if found[0]["type"] == "json_invalid":
        return Malformed(f"The body is not JSON: {found[0]['ctx']['error']} at character {found[0]['loc'][1]}.")
    if found[0]["loc"][0] == "path":
        return NotFound(found[0]["loc"][1].removesuffix("_id"))
    faults = [
        {"field": ascii(".".join(map(str, fault["loc"][1:] or fault["loc"])))[1:-1], "detail": fault["msg"]}
        for fault in found
    ]
    return Invalid("; ".join(f"{fault['field']}: {fault['detail']}" for fault in faults), errors=faults)
