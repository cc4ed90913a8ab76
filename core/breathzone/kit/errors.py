"""The one family of errors that callers see. Each becomes an RFC 9457 problem document."""

from typing import ClassVar


class Problem(Exception):
    """`detail` names the cause for a person, `code` for a program, and `members` join the document."""

    status: ClassVar[int] = 500
    headers: ClassVar[dict[str, str]] = {}
    code = "internal_error"

    def __init__(self, detail: str, *, code: str | None = None, **members: object) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code
        self.members = members


class Malformed(Problem):
    status = 400
    code = "malformed_request"


class Unauthorized(Problem):
    status = 401
    headers: ClassVar[dict[str, str]] = {"WWW-Authenticate": "Bearer"}
    code = "unauthorized"


class Forbidden(Problem):
    status = 403
    code = "forbidden"


class NotFound(Problem):
    status = 404
    code = "not_found"

    def __init__(self, noun: str) -> None:
        super().__init__(f"There is no such {noun}.")


class Conflict(Problem):
    status = 409
    code = "conflict"


class TooLarge(Problem):
    status = 413
    code = "too_large"


class UnsupportedEncoding(Problem):
    status = 415
    code = "unsupported_encoding"


class Invalid(Problem):
    status = 422
    code = "invalid_request"


class RateLimited(Problem):
    status = 429
    headers: ClassVar[dict[str, str]] = {"Retry-After": "1"}
    code = "rate_limited"


class Unavailable(Problem):
    status = 503
    headers: ClassVar[dict[str, str]] = {"Retry-After": "2"}
    code = "unavailable"


def in_row(problem: Problem, field: str, index: int, rows: int) -> Problem:
    """Name the row of a batch as a validation error would."""
    if rows > 1:
        problem.members["errors"] = [{"field": f"items.{index}.{field}", "detail": problem.detail}]
        problem.detail = f"items.{index}.{field}: {problem.detail}"
    return problem
