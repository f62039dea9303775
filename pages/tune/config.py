"""Edit any layer of the cascade, and see where each value comes from."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from core import ids
from core.accounts.access import Right
from core.clients.registry import get_client
from core.config import cascade, editing, paths
from core.config.cascade import LayerName, Resolved
from core.config.paths import Path
from core.config.schema import Intent, Signal
from core.errors import ConflictError, InvalidError, SignalboxError
from core.intents.versions import live_version
from core.languages import languages
from pages.parts import actions, draw, pickers, session
from pages.tune import fields

_SECTIONS = {
    "General": ("description", "timezone", "languages", "conversation"),
    "Routing": ("routing", "training"),
    "Answers": ("knowledge", "answers"),
    "Reviews": ("review",),
    "Demo offer": ("interest",),
    "Research": ("research",),
}
_TONES: dict[LayerName, draw.Tone] = {
    "default": "plain",
    "global": "info",
    "client": "good",
    "site": "warn",
}
_COLUMNS = (2, 2.2, 1.1)


@dataclass(frozen=True)
class _Target:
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


def _submit(target: _Target, inputs: Mapping[Path, fields.Read]) -> None:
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


def _origin(target: _Target, path: Path) -> None:
    source = target.resolved.source(path)
    draw.tags((f"from {source}", _TONES[source]))
    if source == target.resolved.layers[-1].name:
        below = cascade.merge(target.resolved.layers[:-1])
        inherited = below.values.get(path)
        if isinstance(inherited, bool):
            draw.muted(f"{below.source(path)}: {'on' if inherited else 'off'}")
        elif isinstance(inherited, int | float):
            draw.muted(f"{below.source(path)}: {inherited:g}")
        st.checkbox("Inherit instead", key=f"{target.key(path)}-inherit")


def _form(target: _Target, settings: Sequence[Path]) -> None:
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
                codes = target.resolved.config.languages
                inputs[path] = fields.draw_input(
                    path, field, target.key(path), target.value(path), codes
                )
            with origin.container(gap=None):
                _origin(target, path)
        st.form_submit_button("Save", type="primary", on_click=_submit, args=(target, inputs))
        actions.show_notice("config")


def _remove(target: _Target, item: Path) -> None:
    if any(paths.under(path, item) for path in target.resolved.layers[-1].values):
        with st.popover("Drop this layer's settings"):
            st.write("What a weaker layer sets applies again. If none does, this entry is gone.")
            if st.button("Drop them", type="primary"):
                with actions.changing("Dropped."):
                    target.save({}, [item])


def _new_name(target: _Target, collection: str, name: str) -> Path:
    if name.strip() in getattr(target.resolved.config, collection):
        raise InvalidError(f"{name.strip()} exists already.")
    if not name.strip():
        raise InvalidError("Give it a name.")
    return (collection, name.strip())


def _choose(label: str, names: Sequence[str]) -> str:
    if (added := st.session_state.pop("just-added", None)) in names:
        st.session_state[label] = added
    return st.selectbox(label, names, key=label, width=320)


def _intents(target: _Target) -> None:
    names = set(target.resolved.config.intents)
    if target.slug:
        client = get_client(session.services(), session.actor(), Right.TUNE, target.slug)
        live = live_version(session.services(), client)
        names |= set(live.model.intents if live else [])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = _choose("Intent", sorted(names, key=str.casefold))
        adding = st.popover("Add an intent", key=f"add-intent-{len(names)}")
        with adding, st.form(f"new-intent-{len(names)}", border=False):
            new, phrases = st.text_input("Name"), st.text_area("Phrases, one per line")
            if st.form_submit_button("Add"):
                with actions.changing("Added. Now give it a reply."):
                    item = _new_name(target, "intents", new)
                    target.save({item: {"phrases": fields.lines(phrases)}})
                    st.session_state["just-added"] = item[1]
        _remove(target, ("intents", name))
    _form(target, [("intents", name, field) for field in Intent.model_fields])


def _signals(target: _Target) -> None:
    signals = target.resolved.config.signals
    name = None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if signals:
            name = _choose("Signal", list(signals))
        adding = st.popover("Add a signal", key=f"add-signal-{len(signals)}")
        with adding, st.form(f"new-signal-{len(signals)}", border=False):
            new = st.text_input("Name")
            signal = {
                "description": st.text_input("Description"),
                "examples": fields.lines(st.text_area("Examples, one per line")),
                "weight": st.number_input("Weight", value=1.0, step=1.0, format="%g"),
            }
            if st.form_submit_button("Add"):
                with actions.changing("Added."):
                    target.save({_new_name(target, "signals", new): signal})
                    st.session_state["just-added"] = new.strip()
        if name:
            _remove(target, ("signals", name))
    if name is None:
        draw.empty("No signals here", "Add one, such as “asks about the price”, to score interest.")
    else:
        _form(target, [("signals", name, field) for field in Signal.model_fields])


def _wording(target: _Target) -> None:
    codes = target.resolved.config.languages
    code = st.selectbox("Language", codes, format_func=lambda one: languages()[one].name, width=320)
    st.caption("Words in braces are filled in. `{client}`, the client's name, works in every line.")
    _form(target, [("wording", code, key) for key in languages()[code].wording])


def page() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Config")
        slug = pickers.client_or_global() if session.actor().covers(None) else pickers.client().slug
        site = pickers.site(slug, "Whole client") if slug else None
    target = _Target(
        slug, site, editing.read_config(session.services(), session.actor(), slug, site)
    )
    layer = target.resolved.layers[-1]
    draw.muted(
        f"You are editing the {layer.name} layer"
        + (f", version {layer.version}" if layer.version else ", which overrides nothing yet")
        + ". Later layers win: default, global, client, site. Save before you switch section."
    )
    if slug is None:
        draw.notice("A change here reaches every client that does not override it.", "warn")

    editors = {"Intents": _intents, "Signals": _signals, "Wording": _wording}
    section = st.segmented_control(
        "Section",
        [*_SECTIONS, *editors],
        default="General",
        required=True,
        key="section",
        bind="query-params",
        label_visibility="collapsed",
    )
    if section in editors:
        editors[section](target)
    elif section == "Research" and site:
        draw.empty("Research belongs to the whole client", "Choose “Whole client” to tune it.")
    else:
        _form(target, [path for path in paths.fixed_fields() if path[0] in _SECTIONS[section]])
