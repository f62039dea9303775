"""Drafts, history, files and comparisons of config. `client` and `site` choose the layer."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from api.config import ConfigEdit
from api.dependencies import Caller, TheDesk
from api.lists import Page
from core.config import drafts, files, history, paths
from core.config.differences import compare_clients

router = APIRouter(prefix="/config")

Number = Annotated[int | None, Query(ge=0, lt=2**31)]


class DraftEdit(ConfigEdit):
    undo: tuple[str, ...] = ()
    keep_mine: tuple[str, ...] = ()


class Publishing(BaseModel, extra="forbid"):
    note: str | None = None
    stamp: str | None = None


class RollingBack(BaseModel, extra="forbid"):
    to: int
    note: str = ""
    version: int | None = None


class Importing(BaseModel, extra="forbid"):
    yaml: str
    merge: bool = False
    draft: bool = False
    note: str = ""


class Published(BaseModel):
    version: int


@router.get("/draft")
def read_draft(
    desk: TheDesk, caller: Caller, client: str | None = None, site: str | None = None
) -> dict[str, Any]:
    """This key's own draft, with its problems and whom it reaches."""
    place = (desk.services, caller, client, site)
    return drafts.read_draft(*place).as_json(drafts.survey_draft(*place))


@router.patch("/draft")
def edit_draft(
    body: DraftEdit,
    desk: TheDesk,
    caller: Caller,
    client: str | None = None,
    site: str | None = None,
) -> dict[str, Any]:
    """A bad value is kept, and listed under `problems`. An unknown path changes nothing."""
    place = (desk.services, caller, client, site)
    changes = {paths.parse(path): value for path, value in body.set.items()}
    inherit, undo, mine = (
        list(map(paths.parse, one)) for one in (body.unset, body.undo, body.keep_mine)
    )
    drafts.stage(*place, changes=changes, inherit=inherit, based_on=body.version, note=body.note)
    if undo:
        drafts.discard(*place, undo)
    if mine:
        drafts.keep_mine(*place, mine, body.version)
    return read_draft(desk, caller, client, site)


@router.delete("/draft", status_code=204)
def discard_draft(
    desk: TheDesk, caller: Caller, client: str | None = None, site: str | None = None
) -> None:
    drafts.discard(desk.services, caller, client, site)


@router.post("/publish")
def publish(
    desk: TheDesk,
    caller: Caller,
    body: Publishing | None = None,
    client: str | None = None,
    site: str | None = None,
) -> Published:
    """409 for a conflict or a stale `stamp`, 422 for a problem. Both keep the draft."""
    given = dict(body or Publishing())
    return Published(version=drafts.publish(desk.services, caller, client, site, **given))


@router.get("/history")
def list_versions(
    desk: TheDesk,
    caller: Caller,
    client: str | None = None,
    site: str | None = None,
    cursor: Number = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
) -> Page[dict[str, Any]]:
    found = history.list_versions(desk.services, caller, client, site, before=cursor, limit=limit)
    more = str(found[-1].number) if found and found[-1].number > 1 else None
    return Page(items=[one.as_json() for one in found], next=more)


@router.post("/rollback")
def roll_back(
    body: RollingBack,
    desk: TheDesk,
    caller: Caller,
    client: str | None = None,
    site: str | None = None,
) -> Published:
    place = (desk.services, caller, client, site)
    return Published(
        version=history.roll_back(*place, body.to, note=body.note, based_on=body.version)
    )


@router.get("/export")
def export_layer(
    desk: TheDesk,
    caller: Caller,
    client: str | None = None,
    site: str | None = None,
    version: Number = None,
) -> Response:
    content = files.export_layer(desk.services, caller, client, site, version)
    return Response(content, media_type="application/yaml")


@router.post("/import")
def import_layer(
    body: Importing,
    desk: TheDesk,
    caller: Caller,
    client: str | None = None,
    site: str | None = None,
) -> Published:
    place = (desk.services, caller, client, site)
    version = files.import_layer(
        *place, "YAML", body.yaml, merge=body.merge, to_draft=body.draft, note=body.note
    )
    return Published(version=version)


@router.get("/compare")
def compare(
    desk: TheDesk,
    caller: Caller,
    client: str,
    other: str,
    site: str | None = None,
    other_site: str | None = None,
) -> Page[dict[str, Any]]:
    found = compare_clients(desk.services, caller, client, other, site, other_site)
    return Page(items=[one.as_json(("first", "second")) for one in found])
