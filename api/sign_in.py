"""Sign-in and first-run forms. They are plain HTML because Streamlit cannot set a cookie."""

import re
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from fastapi.templating import Jinja2Templates

from api.dependencies import TheDesk
from api.errors import headers_of, status_of
from api.gate import from_this_site
from core.accounts import passwords, people, sign_in
from core.errors import ForbiddenError, InvalidError, SignalboxError

router = APIRouter()

Field = Annotated[str, Form()]

_templates = Jinja2Templates(Path(__file__).parent)
_LOCAL_PATH = re.compile(r"/(?![/\\])[^\x00-\x1f]*")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
}


def _page(
    request: Request, form: str, error: SignalboxError | None = None, **values: Any
) -> Response:
    return _templates.TemplateResponse(
        request,
        "sign_in.html",
        {"form": form, "error": error, "shortest": passwords.SHORTEST, **values},
        status_code=status_of(error) if error else 200,
        headers=_HEADERS | (headers_of(error) if error else {}),
    )


def _enter(request: Request, token: str, destination: str) -> Response:
    response = RedirectResponse(destination if _LOCAL_PATH.fullmatch(destination) else "/", 303)
    response.set_cookie(
        sign_in.COOKIE,
        token,
        max_age=int(sign_in.LIFETIME.total_seconds()),
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https",
    )
    return response


def _require_own_form(request: Request) -> None:
    if not from_this_site(request):
        raise ForbiddenError(
            "This form was sent from another site. Behind a proxy, pass the Host header on."
        )


@router.get("/sign-in")
def sign_in_form(request: Request, desk: TheDesk, next: str = "/", changed: str = "") -> Response:
    return _page(
        request, "sign-in", next=next, changed=changed, no_admin=people.needs_setup(desk.services)
    )


@router.post("/sign-in")
def submit_sign_in(
    request: Request, desk: TheDesk, username: Field = "", password: Field = "", next: Field = "/"
) -> Response:
    try:
        _require_own_form(request)
        return _enter(request, sign_in.sign_in(desk.services, username, password), next)
    except SignalboxError as error:
        return _page(request, "sign-in", error, next=next, username=username)


@router.get("/setup")
def setup_form(request: Request, desk: TheDesk, token: str = "") -> Response:
    try:
        people.check_setup_token(desk.services, token)
    except ForbiddenError as error:
        return _page(request, "sign-in", error, next="/")
    return _page(request, "setup", token=token)


@router.post("/setup")
def submit_setup(
    request: Request,
    desk: TheDesk,
    token: Field = "",
    username: Field = "",
    password: Field = "",
    again: Field = "",
) -> Response:
    try:
        _require_own_form(request)
        if password != again:
            raise InvalidError("The two passwords differ.")
        people.create_first_admin(desk.services, token, username, password)
        return _enter(request, sign_in.sign_in(desk.services, username, password), "/")
    except SignalboxError as error:
        return _page(request, "setup", error, token=token, username=username)
