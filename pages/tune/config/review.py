"""Before publishing: what the draft changes, whom it reaches, and what it would have done."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core import limits
from core.config import drafts, labels, paths
from core.config.paths import Path
from core.config.reach import Reach
from core.text import counted
from pages.parts import actions, draw, session
from pages.tune import settings_form, what_if
from pages.tune.config import diffs, settings
from pages.tune.config.sections import owner_of
from pages.tune.settings_form import Target

_MOST_ROWS = 40
_MOST_PLACES = 200


def _changes(target: Target) -> None:
    draft = target.draft
    troubled = {*draft.problems, *draft.conflicts}
    changes = sorted(draft.changes, key=lambda change: change.path not in troubled)
    with st.container(gap=None):
        with st.container(key="change-header"):
            st.columns([12, 1])[0].html(diffs.header("Published", "Your draft"))
        for change in changes[:_MOST_ROWS]:
            path = change.path
            with st.container(key=f"change-{target.slot(path)}", gap="xxsmall"):
                shown, undo = st.columns([12, 1], vertical_alignment="center")
                shown.html(diffs.row(change))
                with undo:
                    settings_form.action(target, path, "Undo", partial(target.undo, path))
                settings_form.draw_trouble(target, path)
                if path in draft.problems:
                    _fix(target, path)
    if rest := changes[_MOST_ROWS:]:
        with st.expander(f"{len(rest):,} more"):
            diffs.table(rest, "Published", "Your draft")
    for path in sorted(draft.problems.keys() - {one.path for one in changes[:_MOST_ROWS]}):
        draw.notice(_told(path, draft.problems[path]), "bad")
        if path:
            _fix(target, path)


def _fix(target: Target, path: Path) -> None:
    key = f"{target.slot(path)}-fix"
    st.button("Go to the setting", key, type="tertiary", on_click=settings.go_to, args=(path,))


def _named(path: Path) -> str:
    title = labels.title(path)
    return f"{title} ({owner_of(path)})" if paths.field_at(path) else title


def _told(path: Path, said: str) -> str:
    said = labels.in_words(said)
    return f"{_named(path)}: {said}" if path and labels.title(path) not in said else said


def _tally(places: Sequence[Reach]) -> str:
    sites = sum(one.site is not None for one in places)
    counts = ((len(places) - sites, "client"), (sites, "site"))
    return " and ".join(counted(*count) for count in counts if count[0]) or "none"


def _places(places: Sequence[Reach]) -> None:
    draw.table(
        ["Client", "Site", "Gets", "Keeps its own"],
        [
            (
                one.client,
                one.site or "–",
                counted(len(one.reached), "change") if one.reached else "nothing",
                "\n".join(
                    f"{_named(path)}: {labels.shown(path, own)}" for path, own in one.kept.items()
                )
                or "–",
            )
            for one in places[:_MOST_PLACES]
        ],
    )
    if rest := places[_MOST_PLACES:]:
        names = ("/".join(filter(None, [one.client, one.site])) for one in rest)
        draw.muted(f"Also {', '.join(names)}.")


def _reach(places: Sequence[Reach]) -> None:
    st.subheader("Whom it reaches")
    broken = [one for one in places if one.problem]
    for one in broken[:10]:
        why = _told(*next(iter(one.problems.items())))
        draw.notice(f"This would break the {one.name}. {why}", "bad")
    if broken[10:]:
        draw.notice(f"It would break {_tally(broken)} in all.", "bad")
    overriding = [one for one in places if one.overridden]
    whole = [one for one in places if not one.overridden]
    for label, listed in (("Get all of it", whole), ("Override some or all of it", overriding)):
        if listed:
            with st.expander(f"{label}: {_tally(listed)}", expanded=len(listed) <= 8):
                _places(listed)


@st.dialog("Discard the draft?")
def _discard(target: Target) -> None:
    draw.text(f"Your {counted(len(target.draft.edited), 'unpublished change')} will be lost.")
    if st.button("Discard it", type="primary"):
        with actions.changing("Draft discarded."):
            target.undo(())


def _publish(target: Target, note_key: str) -> None:
    """A callback, so that the stamp is that of the draft which was on the screen."""
    with actions.leaving_notice("publish", "Not published."):
        version = drafts.publish(
            session.services(),
            session.actor(),
            target.slug,
            target.site,
            note=st.session_state[note_key],
            stamp=target.draft.stamp,
        )
        said = f"Published as version {version}. It holds from the next message."
        actions.leave_notice("history", said, "good")
        st.session_state["tab"] = "History"


def _keep_note(target: Target, key: str) -> None:
    with actions.leaving_notice("publish", "The note was not kept."):
        note = st.session_state[key]
        drafts.stage(session.services(), session.actor(), target.slug, target.site, note=note)


def show(target: Target) -> None:
    draft = target.draft
    if not draft.edited:
        actions.show_notice("publish")
        draw.empty("Your draft has no changes", "Whatever you change under Settings waits here.")
        return
    st.subheader(counted(len(draft.edited), "change"))
    _changes(target)
    with st.spinner("Checking every client and site"):
        places = drafts.survey_draft(session.services(), session.actor(), target.slug, target.site)
    if places:
        _reach(places)
    blocked = bool(draft.problems or draft.conflicts or any(one.problem for one in places))
    # Drawn last, so that a long replay does not hold up publishing.
    replay = st.container()
    st.subheader("Publish")
    key = f"note-{target.slot(())}-{draft.note}"
    with st.container(horizontal=True, vertical_alignment="bottom", key="publishing"):
        st.text_input(
            "Note for the history",
            draft.note,
            key=key,
            placeholder="Why you are changing this",
            max_chars=limits.NOTE_CHARS,
            on_change=_keep_note,
            args=(target, key),
        )
        st.button(
            "Publish", type="primary", disabled=blocked, on_click=_publish, args=(target, key)
        )
        if st.button("Discard the draft"):
            _discard(target)
    actions.show_notice("publish")
    if blocked:
        draw.muted("Settle what is marked above first. Your draft is kept.")
    else:
        with replay:
            what_if.panel(target.slug, target.site, draft.layer.name, draft.values)
