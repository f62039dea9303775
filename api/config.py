"""The config cascade over HTTP. `client` and `site` choose the layer; with neither it is global."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from api.dependencies import Caller, TheDesk
from core.config import editing, paths
from core.config.cascade import LayerName

router = APIRouter()


class Setting(BaseModel):
    value: Any
    layer: LayerName


class ConfigBody(BaseModel):
    version: int
    settings: dict[str, Setting]


class ConfigEdit(BaseModel, extra="forbid"):
    set: dict[str, Any] = {}
    unset: list[str] = []
    version: int | None = None
    note: str | None = None


@router.get("/config")
def config(
    desk: TheDesk, caller: Caller, client: str | None = None, site: str | None = None
) -> ConfigBody:
    resolved = editing.read_config(desk.services, caller, client, site)
    settings = {
        paths.dotted(path): Setting(value=value, layer=resolved.source(path))
        for path, value in resolved.values.items()
    }
    return ConfigBody(version=resolved.layers[-1].version, settings=settings)


@router.patch("/config")
def edit_config(
    body: ConfigEdit,
    desk: TheDesk,
    caller: Caller,
    client: str | None = None,
    site: str | None = None,
) -> ConfigBody:
    """All of the edit is saved, or none. 409 if `version` is not the layer's latest."""
    editing.edit_config(
        desk.services,
        caller,
        client,
        site,
        changes={paths.parse(path): value for path, value in body.set.items()},
        inherit=[paths.parse(path) for path in body.unset],
        based_on=body.version,
        note=body.note or "",
    )
    return config(desk, caller, client, site)
