"""How two configs differ, setting by setting."""

from dataclasses import dataclass
from typing import Any

from core.accounts.access import Actor
from core.config import editing, labels, paths
from core.config.cascade import LayerName, Resolved
from core.config.paths import Path, Values
from core.services import Services


@dataclass(frozen=True)
class Setting:
    value: Any
    layer: LayerName


@dataclass(frozen=True)
class Change:
    path: Path
    before: Setting | None
    after: Setting | None
    """None on a side that does not have the setting."""

    def as_json(self, sides: tuple[str, str] = ("before", "after")) -> dict[str, Any]:
        both = (side and vars(side) for side in (self.before, self.after))
        return {"path": paths.dotted(self.path), **dict(zip(sides, both, strict=True))}

    def as_text(self, sides: tuple[str, str]) -> dict[str, str]:
        both = (
            f"{labels.brief(side.value, 45)} ({side.layer})" if side else "-"
            for side in (self.before, self.after)
        )
        return {"path": paths.dotted(self.path), **dict(zip(sides, both, strict=True))}


def setting_of(resolved: Resolved, path: Path) -> Setting | None:
    if path not in resolved.values:
        return None
    setters = (layer.name for layer in reversed(resolved.layers) if path in layer.values)
    return Setting(resolved.values[path], next(setters, "default"))


def within_layer(layer: LayerName, before: Values, after: Values) -> list[Change]:
    """Between two versions of one layer. A side that does not set a value inherits it."""

    def side(values: Values, path: Path) -> Setting | None:
        return Setting(values[path], layer) if path in values else None

    return [
        Change(path, side(before, path), side(after, path))
        for path in paths.differing(before, after)
    ]


def compare_clients(
    services: Services,
    actor: Actor,
    first: str,
    second: str,
    first_site: str | None = None,
    second_site: str | None = None,
) -> list[Change]:
    """The settings in which the two end up with different values, whichever layers give them."""
    one = editing.read_config(services, actor, first, first_site)
    other = editing.read_config(services, actor, second, second_site)
    found = (
        Change(path, setting_of(one, path), setting_of(other, path))
        for path in paths.differing(one.values, other.values)
    )
    # Of an entry that only one of them has, what it leaves at the default says nothing.
    return [
        change
        for change in found
        if any(side and side.layer != "default" for side in (change.before, change.after))
    ]
