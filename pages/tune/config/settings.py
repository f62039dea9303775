"""The settings by section, and a search through all of them."""

from collections.abc import Callable, Sequence
from itertools import groupby

import streamlit as st

from core import text
from core.config import labels, paths
from core.config.paths import Path
from pages.parts import draw, session
from pages.tune.agents import prompts, team
from pages.tune.config import editors
from pages.tune.config.sections import applies, section_of, sections, settings_in
from pages.tune.settings_form import Target, draw_form, draw_rows

_OWN = "Set in this layer"
_PAGE = 25
_EDITORS: dict[str, Callable[[Target], None]] = {
    "Intents": editors.intents,
    "Signals": editors.signals,
    "Specialists": team.edit,
    "Prompts": prompts.edit,
    "Wording": editors.wording,
}


def _open(section: str, entry: str | None = None) -> None:
    st.session_state["find-setting"] = ""
    session.keep_in_url("section", section)
    session.keep_in_url("entry", entry)


def go_to(path: Path) -> None:
    """A callback that opens the setting's form."""
    st.session_state["tab"] = "Settings"
    _open(section_of(path), path[1] if len(path) == 3 else None)


def _menu(target: Target, current: str) -> None:
    draft = target.draft
    troubled = {section_of(path) for path in [*draft.problems, *draft.conflicts] if path}
    edited = [section_of(path) for path in draft.edited]

    def item(name: str) -> None:
        count = edited.count(name)
        mark = " :red-badge[fix]" if name in troubled else f" :orange-badge[{count}]" * bool(count)
        key = "open-section" if name == current else f"to-{name}"
        st.button(name + mark, key, type="tertiary", width="stretch", on_click=_open, args=(name,))

    for heading, names in groupby(sections(), lambda name: sections()[name].heading):
        st.html(f'<div class="sb-owner">{heading}</div>')
        for name in names:
            item(name)
    st.html('<div class="sb-owner">Overview</div>')
    item(_OWN)


def _all_settings(target: Target) -> list[Path]:
    entries = (
        (collection, name, key)
        for collection, kind in paths.COLLECTIONS.items()
        for name in target.draft.names(collection)
        for key in kind.model_fields
    )
    codes = target.codes
    wording = (p for p in target.resolved.values if p[0] == "wording" and p[1] in codes)
    return [p for p in (*paths.fixed_fields(), *entries, *wording) if applies(p, target.site)]


def find(target: Target, query: str) -> list[Path]:
    """Every word is in its name, its description or its value. Matches by name come first."""
    wanted, ranked = text.fold(query).replace("-", "").split(), []
    for path in _all_settings(target):
        field = paths.field_at(path)
        name = f"{labels.title(path)} {labels.owner(path)} {section_of(path)} {paths.dotted(path)}"
        about = f"{name} {field and field.description}"
        for rank, said in enumerate((name, about, f"{about} {labels.spell(target.value(path))}")):
            if all(word in text.fold(said).replace("-", "") for word in wanted):
                ranked.append((rank, path))
                break
    return [path for _, path in sorted(ranked, key=lambda pair: pair[0])]


def _listed(target: Target, name: str, found: Sequence[Path]) -> None:
    key = f"listed-{target.slot((name,))}"
    shown = st.session_state.get(key, _PAGE)
    with st.container(gap="xsmall"):
        draw_rows(target, found[:shown], owners=True)
    if found[shown:]:
        more = {key: shown + _PAGE}
        st.button(
            f"Show more ({len(found) - shown} left)", on_click=st.session_state.update, args=(more,)
        )


def _section(target: Target, name: str) -> None:
    groups, settings = sections()[name].groups, settings_in(name, target.site)
    if name in _EDITORS:
        _EDITORS[name](target)
    elif groups[0] in paths.COLLECTIONS:
        editors.any_collection(target, groups[0])
    elif settings:
        draw_form(target, settings)
    else:
        draw.empty(f"{name} belongs to the whole client", "Choose “Whole client” to tune it.")


def _heading(name: str, about: str) -> None:
    st.html(
        f'<h2 class="sb-title">{draw.safe(name)}</h2><div class="sb-muted">{draw.safe(about)}</div>'
    )


def show(target: Target) -> None:
    name = st.query_params.get("section", "")
    name = name if name in {*sections(), _OWN} else "General"
    menu, body = st.columns([1, 4.3], gap="medium")
    with menu.container(gap=None):
        query = st.text_input(
            "Find a setting",
            key="find-setting",
            placeholder="Find a setting",
            type="search",
            max_chars=200,
            live=True,
            label_visibility="collapsed",
        ).strip()
        with st.container(gap=None, key="config-sections"):
            _menu(target, "" if query else name)
    with body.container(key=f"section-{'found' if query else name}"):
        if query:
            found = find(target, query)
            _heading(f"{text.counted(len(found), 'setting')} found", "By name, meaning or value.")
            _listed(target, query, found)
        elif name == _OWN:
            own = list(target.draft.layer.values | target.draft.values)
            _heading(name, f"{text.counted(len(own), 'setting')}. All the others are inherited.")
            _listed(target, name, own)
        else:
            zone = f" Times are in {target.value(('timezone',))}." * (name == "Opening hours")
            with st.container(horizontal=True, vertical_alignment="center"):
                _heading(name, sections()[name].about + zone)
                if target.slug and (page := sections()[name].page):
                    session.link(*page, **target.query)
            _section(target, name)
