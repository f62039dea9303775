"""The script, a demo client's sample site, and the console's preview."""

import json
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from fastapi.templating import Jinja2Templates

from api.dependencies import TheDesk
from core import ids
from core.accounts import sign_in
from core.errors import UnauthenticatedError
from core.settings import DATA
from core.widget.looks import drafted_looks
from core.widget.sample import sample_page
from core.widget.sites import get_widget_site, sample_path, sample_site

router = APIRouter()

_PARTS = ("page", "parts", "chat", "panel", "main")
_templates = Jinja2Templates(Path(__file__).parent)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; style-src 'unsafe-inline'; img-src data:; "
    "frame-ancestors 'self'",
}


@cache
def script() -> tuple[str, str]:
    """The source files as they are, in one scope, and its ETag."""
    folder = DATA / "widget"
    style = json.dumps((folder / "widget.css").read_text(encoding="utf-8"))
    parts = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _PARTS)
    source = f'(() => {{\n"use strict";\nconst STYLE = {style};\n\n{parts}}})();\n'
    return source, f'W/"{ids.digest(source)[:16]}"'


@router.get("/widget.js")
async def widget_script(request: Request) -> Response:
    source, tag = script()
    headers = {
        "ETag": tag,
        "Cache-Control": "public, max-age=300",
        "Access-Control-Allow-Origin": "*",
        "Cross-Origin-Resource-Policy": "cross-origin",
    }
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    return Response(source, headers=headers, media_type="text/javascript")


@router.get("/sample")
def first_sample(desk: TheDesk) -> Response:
    return RedirectResponse(sample_path(sample_site(desk.services).client))


@router.get("/sample/{slug}/{page:path}")
def sample(slug: str, page: str, request: Request, desk: TheDesk) -> Response:
    shown = sample_page(desk.services, slug, page)
    return _templates.TemplateResponse(request, "sample.html", vars(shown), headers=_HEADERS)


@router.get("/widget-preview")
def preview(
    request: Request,
    desk: TheDesk,
    client: str,
    site: str,
    page: str = "/",
    language: str = "",
    visitor: str = "",
) -> Response:
    person = sign_in.signed_in(desk.services, request.cookies.get(sign_in.COOKIE))
    if person is None:
        raise UnauthenticatedError("Sign in to the console to see the preview.")
    key = get_widget_site(desk.services, person, client, site).key
    values = {"key": key, "page": page, "language": language, "visitor": visitor}
    values["looks"] = json.dumps(drafted_looks(desk.services, person, client, site, language))
    return _templates.TemplateResponse(request, "preview.html", values, headers=_HEADERS)
