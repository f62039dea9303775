"""Edit any layer of the cascade, and see where each value comes from."""

import streamlit as st

from core.accounts.access import Right
from core.clients.registry import get_client
from core.config import editing, paths
from core.config.schema import Intent
from core.config.signals import Signal
from core.intents.versions import live_version
from core.languages import languages
from pages.parts import actions, draw, pickers, session
from pages.tune import entries, fields
from pages.tune.agents import prompts, team
from pages.tune.settings_form import Target, draw_form

_SECTIONS = {
    "General": ("description", "timezone", "languages", "conversation", "funnel"),
    "Routing": ("routing", "training"),
    "Answers": ("knowledge", "answers"),
    "Reviews": ("review",),
    "Demo offer": ("interest",),
    "Research": ("research",),
    "Agents": ("supervisor", "guard", "demo", "support", "search", "code", "budget"),
}


def _intents(target: Target) -> None:
    names = set(target.resolved.config.intents)
    if target.slug:
        client = get_client(session.services(), session.actor(), Right.TUNE, target.slug)
        live = live_version(session.services(), client)
        names |= set(live.model.intents if live else [])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = entries.choose("Intent", sorted(names, key=str.casefold))
        adding = st.popover("Add an intent", key=f"add-intent-{len(names)}")
        with adding, st.form(f"new-intent-{len(names)}", border=False):
            new, phrases = st.text_input("Name"), st.text_area("Phrases, one per line")
            if st.form_submit_button("Add"):
                with actions.changing("Added. Now give it a reply."):
                    entries.add(target, "intents", new, {"phrases": fields.lines(phrases)})
        entries.offer_removal(target, ("intents", name))
    draw_form(target, [("intents", name, field) for field in Intent.model_fields])


def _signals(target: Target) -> None:
    signals = target.resolved.config.signals
    name = None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if signals:
            name = entries.choose("Signal", list(signals))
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
                    entries.add(target, "signals", new, signal)
        if name:
            entries.offer_removal(target, ("signals", name))
    if name is None:
        draw.empty("No signals here", "Add one, such as “asks about the price”, to score interest.")
    else:
        draw_form(target, [("signals", name, field) for field in Signal.model_fields])


def _wording(target: Target) -> None:
    codes = target.resolved.config.languages
    code = st.selectbox("Language", codes, format_func=lambda one: languages()[one].name, width=320)
    st.caption("Words in braces are filled in. `{client}`, the client's name, works in every line.")
    draw_form(target, [("wording", code, key) for key in languages()[code].wording])


def page() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Config")
        slug = pickers.client_or_global() if session.actor().covers(None) else pickers.client().slug
        site = pickers.site(slug, "Whole client") if slug else None
    target = Target(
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

    editors = {
        "Intents": _intents,
        "Signals": _signals,
        "Specialists": team.edit,
        "Prompts": prompts.edit,
        "Wording": _wording,
    }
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
        groups = set(_SECTIONS[section]) - ({"budget"} if site else set())
        draw_form(target, [path for path in paths.fixed_fields() if path[0] in groups])
