"""Resolving the layers into the config that a turn runs under."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Literal

import yaml
from pydantic import ValidationError
from sqlalchemy import Connection, bindparam, func, select

from core.config import paths
from core.config.paths import Path, Values
from core.config.schema import OUT_OF_SCOPE, Config
from core.config.tables import config_versions
from core.errors import InvalidError, describe_fields
from core.languages import languages
from core.services import Services
from core.settings import DATA

LayerName = Literal["default", "global", "client", "site", "variant"]
ORDER: tuple[LayerName, ...] = ("default", "global", "client", "site")

_BUILT_IN_HANDLERS = {"greeting": "answer", "cancel": "cancel", "human_handoff": "handoff"}
_stored = config_versions.c
_VERSIONS = select(
    *(
        select(func.max(_stored.version)).where(_stored.scope == bindparam(name)).scalar_subquery()
        for name in ORDER[1:]
    )
)


@dataclass(frozen=True)
class Scope:
    """One editable layer: global, a client's, or a site's."""

    client_id: int | None = None
    site: str | None = None

    @property
    def layer(self) -> LayerName:
        return "site" if self.site else "client" if self.client_id else "global"

    @property
    def key(self) -> str:
        return "/".join(str(part) for part in (self.layer, self.client_id, self.site) if part)

    def chain(self) -> list["Scope"]:
        """The layers that apply here, weakest first."""
        return list(dict.fromkeys([Scope(), Scope(self.client_id), self]))


@dataclass(frozen=True)
class Layer:
    name: LayerName
    version: int
    values: Values


@dataclass(frozen=True)
class Resolved:
    config: Config
    layers: Sequence[Layer]
    variants: Mapping[str, str] = field(default_factory=dict)
    """The visitor's variant in each experiment, by the experiment's key."""

    @property
    def versions(self) -> dict[str, int]:
        return {layer.name: layer.version for layer in self.layers if layer.name != "variant"}

    @cached_property
    def values(self) -> Values:
        return paths.flatten(self.config.model_dump(mode="json"))

    def source(self, path: Path) -> LayerName:
        """The strongest layer that sets `path`, or anything under it."""
        for layer in reversed(self.layers):
            if any(paths.under(overridden, path) for overridden in layer.values):
                return layer.name
        return "default"

    def value(self, path: Path) -> Any:
        found: Any = paths.nest(self.values)
        for part in path:
            if part not in found:
                raise InvalidError(f"{paths.dotted(path)} is not set in any layer.")
            found = found[part]
        return found


@cache
def _defaults() -> Values:
    """The defaults that come from the data files. The others are in the schema."""
    values: Values = {("intents", OUT_OF_SCOPE, "handler"): "refuse"}
    for name, handler in _BUILT_IN_HANDLERS.items():
        known = {code: language.intents[name] for code, language in languages().items()}
        intent = {
            "handler": handler,
            "phrases": list(dict.fromkeys(said for one in known.values() for said in one.phrases)),
            "patterns": [pattern for one in known.values() for pattern in one.patterns],
            "reply": {code: one.reply for code, one in known.items() if one.reply} or "",
        }
        values |= paths.flatten(intent, ("intents", name))
    wording = {code: language.wording for code, language in languages().items()}
    values |= paths.flatten(yaml.safe_load((DATA / "specialists.yaml").read_bytes()))
    return values | paths.flatten(wording, ("wording",))


def validate(layers: Sequence[Layer]) -> Config:
    values = dict(_defaults())
    for layer in layers:
        values |= layer.values
    return Config.model_validate(paths.nest(values))


def merge(layers: Sequence[Layer]) -> Resolved:
    try:
        return Resolved(validate(layers), layers)
    except ValidationError as error:
        raise InvalidError(describe_fields(error.errors())) from None


def load_layer(db: Connection, scope: Scope) -> Layer:
    query = select(_stored.version, _stored.overrides).where(_stored.scope == scope.key)
    row = db.execute(query.order_by(_stored.version.desc()).limit(1)).first()
    if row is None:
        return Layer(scope.layer, 0, {})
    return Layer(scope.layer, row.version, paths.flatten(row.overrides))


def resolve(services: Services, db: Connection, scope: Scope) -> Resolved:
    """One query per call, so that an edit by any process holds for the next message."""
    chain = scope.chain()
    keys: dict[str, str] = {"client": "", "site": ""}
    keys.update((link.layer, link.key) for link in chain)
    versions = tuple(db.execute(_VERSIONS, keys).one())
    return services.cache.get(
        ("config", scope), versions, lambda: merge([load_layer(db, link) for link in chain])
    )


def config_of(
    services: Services, db: Connection, client_id: int | None, site: str | None = None
) -> Config:
    """As published, without any experiment's variant. No client gives the global one."""
    return resolve(services, db, Scope(client_id, site)).config
