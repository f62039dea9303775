"""Trying and weighing signals, and previewing a change of config."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from api.dependencies import Caller, TheDesk
from core import limits
from core.config import drafts, paths
from core.signals.figures import signal_figures
from core.signals.trying import try_message
from graphs.replay.preview import preview, preview_changes

router = APIRouter()


class Trying(BaseModel, extra="forbid"):
    text: str
    site: str | None = None
    draft: bool = False


class Previewing(BaseModel, extra="forbid"):
    set: dict[str, Any] = {}
    unset: tuple[str, ...] = ()
    turns: int = limits.REPLAYED_TURNS


@router.post("/clients/{slug}/signals/test")
def try_signals(slug: str, body: Trying, desk: TheDesk, caller: Caller) -> dict[str, Any]:
    trial = try_message(desk.services, caller, slug, body.site, body.text, draft=body.draft)
    return trial.as_json()


@router.get("/clients/{slug}/signals")
def read_figures(
    slug: str, desk: TheDesk, caller: Caller, site: str | None = None, days: int = 90
) -> dict[str, Any]:
    return signal_figures(desk.services, caller, slug, site, days).as_json()


@router.post("/config/preview")
def preview_config(
    desk: TheDesk,
    caller: Caller,
    client: str,
    site: str | None = None,
    body: Previewing | None = None,
) -> dict[str, Any]:
    """Of `set` and `unset` on the published layer or, without them, of this key's draft."""
    place, body = (desk.services, caller, client, site), body or Previewing()
    if body.set or body.unset:
        changes = {paths.parse(path): value for path, value in body.set.items()}
        inherit = list(map(paths.parse, body.unset))
        return preview_changes(*place, changes, inherit, most=body.turns).as_json()
    draft = drafts.read_draft(*place)
    return preview(*place, draft.layer.name, draft.values, most=body.turns).as_json()
