"""The web app's files."""

import hashlib
import json
from functools import cache
from pathlib import Path

from fastapi import Response
from fastapi.responses import RedirectResponse
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from breathzone_api.access import PUBLIC, guarded_router

router = guarded_router("app")

FOLDER = Path(__file__).parent.parent / "web"
WORKER = "worker.js"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types worker"
)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class _AppFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


FILES = GZipMiddleware(_AppFiles(directory=FOLDER, html=True), compresslevel=6)


@router.get("/", include_in_schema=False, openapi_extra=PUBLIC)
@router.get("/app", include_in_schema=False, openapi_extra=PUBLIC)
async def go_to_app() -> Response:
    # Relative, so that it holds behind a proxy with another scheme or a prefix.
    return RedirectResponse("app/")


@router.get(f"/app/{WORKER}", include_in_schema=False, openapi_extra=PUBLIC)
async def get_service_worker() -> Response:
    return Response(service_worker(FOLDER), headers=_HEADERS, media_type="text/javascript")


@cache
def service_worker(folder: Path) -> str:
    """It is given the other files' names and their digest, so that a change to any of them renews its cache."""
    paths = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
    names = [path.relative_to(folder).as_posix() for path in paths]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]
    release = {"digest": digest, "files": [name for name in names if name != WORKER]}
    return f"const RELEASE = {json.dumps(release)};\n{(folder / WORKER).read_text('utf-8')}"
