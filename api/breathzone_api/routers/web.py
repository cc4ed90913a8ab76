"""The web app's files. They are few and small, so each process keeps them in memory."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from breathzone.kit.errors import NotFound
from breathzone_api.access import PUBLIC, guarded_router

router = guarded_router("app")

FOLDER = Path(__file__).parent.parent / "web"
WORKER = "worker.js"

_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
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
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class _File:
    plain: bytes
    gzipped: bytes
    media_type: str
    etag: str


@router.get("/", include_in_schema=False, openapi_extra=PUBLIC)
@router.get("/app", include_in_schema=False, openapi_extra=PUBLIC)
async def go_to_app() -> Response:
    # Relative, so that it holds behind a proxy with another scheme or a prefix.
    return RedirectResponse("app/")


@router.get("/app/{name:path}", include_in_schema=False, openapi_extra=PUBLIC)
async def get_app_file(request: Request, name: str) -> Response:
    file = files_of(FOLDER).get(name or "index.html")
    if file is None:
        raise NotFound("file")
    headers = _HEADERS | {"ETag": file.etag}
    if request.headers.get("If-None-Match") == file.etag:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return Response(file.gzipped, headers=headers | {"Content-Encoding": "gzip"}, media_type=file.media_type)
    return Response(file.plain, headers=headers, media_type=file.media_type)


@cache
def files_of(folder: Path) -> dict[str, _File]:
    """The service worker is given a digest of the other files, so that a change to any of them renews its cache."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix in _MEDIA_TYPES)
    contents = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    release = {"digest": _digest(b"".join(contents.values())), "files": [name for name in contents if name != WORKER]}
    contents[WORKER] = f"const RELEASE = {json.dumps(release)};\n".encode() + contents[WORKER]
    return {
        name: _File(content, gzip.compress(content), _MEDIA_TYPES[Path(name).suffix], f'W/"{_digest(content)}"')
        for name, content in contents.items()
    }


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
