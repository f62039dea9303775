"""A form for some settings of one layer, each with where its value comes from."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from core import ids
from core.config import cascade, editing, paths
from core.config.agents import HUMAN, SHARED_PART
from core.config.cascade import LayerName, Resolved
from core.config.paths import Path
from core.errors import ConflictError, SignalboxError
from core.intents import labelling
from pages.parts import actions, draw, session
from pages.tune import fields

LAYER_TONES: dict[LayerName, draw.Tone] = {
    "default": "plain",
    "global": "info",
    "client": "good",
    "site": "warn",
}
_COLUMNS = (2, 2.2, 1.1)


@dataclass(frozen=True)
class Target:
    """The layer being edited, as it was when the page was drawn."""

    slug: str | None
    site: str | None
    resolved: Resolved

    def value(self, path: Path) -> Any:
        field = paths.field_at(path)
        assert field
        return self.resolved.values.get(path, field.default)

    def key(self, path: Path) -> str:
        """Changes with the stored value: an input shows a new one, and else keeps its draft."""
        parts = [self.slug, self.site, path, self.value(path), self.resolved.source(path)]
        return f"setting-{ids.digest(json.dumps(parts))[:16]}"

    def save(self, changes: Mapping[Path, Any], inherit: Sequence[Path] = ()) -> int:
        return editing.edit_config(
            session.services(),
            session.actor(),
            self.slug,
            self.site,
            changes=changes,
            inherit=inherit,
            based_on=self.resolved.layers[-1].version,
        )


def _submit(target: Target, inputs: Mapping[Path, fields.Read]) -> None:
    inherit = [path for path in inputs if st.session_state.get(f"{target.key(path)}-inherit")]
    typed = {path: read() for path, read in inputs.items() if path not in inherit}
    changes = {path: value for path, value in typed.items() if value != target.value(path)}
    if not changes and not inherit:
        actions.leave_notice("config", "Nothing was changed.", "plain")
        return
    try:
        version = target.save(changes, inherit)
    except ConflictError as error:
        yours = "; ".join(f"{paths.dotted(path)} = {value}" for path, value in changes.items())
        advice = f"Their values now show. Check them and save again. Yours were: {yours}"
        actions.leave_notice("config", f"{error} {advice}", "bad")
    except SignalboxError as error:
        actions.leave_notice("config", f"Not saved. {error}", "bad")
    else:
        actions.leave_notice(
            "config", f"Saved as version {version}. It holds from the next message.", "good"
        )


def _origin(target: Target, path: Path) -> None:
    source = target.resolved.source(path)
    draw.tags((f"from {source}", LAYER_TONES[source]))
    if source == target.resolved.layers[-1].name:
        below = cascade.merge(target.resolved.layers[:-1])
        inherited = below.values.get(path)
        if isinstance(inherited, bool):
            draw.muted(f"{below.source(path)}: {'on' if inherited else 'off'}")
        elif isinstance(inherited, int | float):
            draw.muted(f"{below.source(path)}: {inherited:g}")
        st.checkbox("Inherit instead", key=f"{target.key(path)}-inherit")


def _names(target: Target, path: Path) -> list[str] | None:
    """For a setting that lists other entries of the config."""
    config = target.resolved.config
    match path:
        case ("specialists", _, "prompt"):
            return [name for name in config.prompts if name != SHARED_PART]
        case ("specialists", own, "hands_to"):
            return [*(name for name in config.specialists if name != own), HUMAN]
        case ("specialists", _, "intents") if target.slug:
            names = labelling.list_intents(session.services(), session.actor(), target.slug)
            return [name for name in names if config.specialist_for(name)]
    return None


def draw_form(target: Target, settings: Sequence[Path]) -> None:
    inputs = {}
    with st.form("settings", enter_to_submit=False):
        for path in settings:
            field = paths.field_at(path)
            assert field
            about, entry, origin = st.columns(_COLUMNS, gap="medium")
            with about.container(gap=None):
                st.markdown(
                    f"**{field.title}**",
                    help=f"`{path[-1] if len(path) > 2 else paths.dotted(path)}`",
                )
                draw.muted(field.description or "")
            with entry:
                codes, key = target.resolved.config.languages, target.key(path)
                if (names := _names(target, path)) is not None:
                    inputs[path] = fields.draw_choice(field, key, target.value(path), names)
                else:
                    inputs[path] = fields.draw_input(path, field, key, target.value(path), codes)
            with origin.container(gap=None):
                _origin(target, path)
        st.form_submit_button("Save", type="primary", on_click=_submit, args=(target, inputs))
        actions.show_notice("config")
