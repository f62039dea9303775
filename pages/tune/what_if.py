"""What a draft would have done to a client's recent conversations."""

from collections.abc import Sequence

import streamlit as st

from core.clients.registry import list_clients
from core.config import editing
from core.config.cascade import LayerName
from core.config.paths import Values
from core.replay.report import COUNTED, Changed, Decision, Kind, Preview, transcript_of
from graphs.replay.preview import preview
from pages.parts import actions, chat, draw, session
from pages.parts.draw import tag
from pages.tune import transcripts

_SIZES = {200: "200 turns", 1_000: "1,000", 10_000: "10,000"}
_PAGE = 4
_EARLIER, _LATER = 12, 4
_KINDS: dict[Kind, draw.Tag] = {
    "answer": ("Answer", "good"),
    "suggest": ("Suggest", "warn"),
    "no_answer": ("No answer", "warn"),
    "propose_demo": ("Demo", "info"),
    "clarify": ("Clarify", "warn"),
    "refuse": ("Refuse", "plain"),
    "escalate": ("Review", "bad"),
}


def _replayed(
    slug: str, site: str | None, layer: LayerName, values: Values, most: int, *, anew: bool
) -> Preview:
    """Once for each draft, since every click draws the page again."""
    services, actor = session.services(), session.actor()
    key = (
        slug,
        site,
        layer,
        values,
        most,
        editing.read_config(services, actor, slug, site).versions,
    )
    kept: tuple[object, Preview] | None = st.session_state.get("what-if")
    slot, shown = st.empty(), -1
    if kept and kept[0] == key and not anew:
        return kept[1]

    def progress(done: int, total: int) -> None:
        nonlocal shown
        if (percent := 100 * done // total) > shown:
            shown = percent
            slot.progress(percent, f"Replayed {done:,} of {total:,} turns")

    found = preview(services, actor, slug, site, layer, values, most=most, progress=progress)
    slot.empty()
    st.session_state.update({"what-if": (key, found), "what-if-at": 0, "what-if-kind": None})
    return found


def _totals(found: Preview) -> None:
    for column, (name, label) in zip(st.columns(len(COUNTED)), COUNTED.items(), strict=True):
        before, after = found.before[name], found.after[name]
        change = f"{after - before:+,}" if after != before else "no change"
        column.html(
            f'<div class="sb-muted">{label}</div><span class="sb-title">{before:,} → {after:,}'
            f"</span> {tag(change, 'plain' if after == before else 'info')}"
        )


def _move(one: Changed) -> str:
    before, after = (_KINDS[side.kind][0] for side in (one.before, one.after))
    return "Another reply" if before == after else f"{before} → {after}"


def _side(name: str, decision: Decision) -> str:
    reply = chat.bubble("assistant", decision.reply, "", decision.choices)
    return (
        f'<div class="sb-outcome"><b>{name}</b> {tag(*_KINDS[decision.kind])}'
        f'<span class="sb-muted">{draw.safe(decision.reason)} '
        f"Interest {decision.interest_score:g}.</span>{reply}</div>"
    )


def _transcript(slug: str, one: Changed) -> None:
    lines = transcript_of(session.services(), session.actor(), slug, one)
    if (at := next((n for n, line in enumerate(lines) if line[0] == one.message_id), None)) is None:
        draw.muted("This conversation has been deleted.")
        return
    bubbles = [
        chat.bubble(role, text, role.capitalize() + " · this turn" * (number == one.message_id))
        for number, role, text in lines[max(at - _EARLIER, 0) : at + 1 + _LATER]
    ]
    here = min(at, _EARLIER)
    bubbles[here] = f'<div class="sb-notice sb-warn">{bubbles[here]}</div>'
    with st.expander("The conversation as it really went"):
        st.html("".join(bubbles))
        if one.channel:
            session.link("Conversations", "Open it", client=slug, conversation=one.conversation_id)


def _choose(label: str, at: int, key: str, *, disabled: bool = False) -> None:
    chosen = ({"what-if-at": at},)
    st.button(
        label,
        key,
        type="tertiary",
        disabled=disabled,
        on_click=st.session_state.update,
        args=chosen,
    )


def _listing(listed: Sequence[Changed], at: int) -> None:
    start = at - at % _PAGE
    for place, one in enumerate(listed[start : start + _PAGE], start):
        key = "chosen" if place == at else f"what-if-row-{place}"
        with st.container(border=True, key=key, gap="xxsmall"):
            with st.container(horizontal=True, vertical_alignment="center"):
                origin = chat.channel_tag(one.channel) if one.channel else ("Imported", "plain")
                draw.tags((_move(one), _KINDS[one.after.kind][1]), origin)
                _choose("Show", place, f"what-if-show-{place}", disabled=place == at)
            draw.text(one.text, clip=True)
    if listed[_PAGE:]:
        with st.container(horizontal=True, vertical_alignment="center"):
            _choose("Previous", start - _PAGE, "what-if-previous", disabled=not start)
            draw.muted(f"{start + 1:,}–{min(start + _PAGE, len(listed)):,} of {len(listed):,}")
            _choose("Next", start + _PAGE, "what-if-next", disabled=not listed[start + _PAGE :])


@st.fragment
def _changes(slug: str, found: Preview) -> None:
    kinds: dict[str, list[Changed]] = {}
    for one in (everything := [*found.changed, *found.other_replies]):
        kinds.setdefault(_move(one), []).append(one)
    kind = st.pills(
        "Kind of change",
        sorted(kinds, key=lambda name: -len(kinds[name])),
        format_func=lambda name: f"{name} · {len(kinds.get(name, [])):,}",
        key="what-if-kind",
        on_change=st.session_state.update,
        args=({"what-if-at": 0},),
        label_visibility="collapsed",
    )
    listed = kinds.get(kind or "", everything)
    at = min(st.session_state.get("what-if-at", 0), len(listed) - 1)
    rows, details = st.columns([2, 3], gap="medium")
    with rows.container(gap="xsmall"):
        _listing(listed, at)
    with details, actions.reporting():
        one = listed[at]
        asked = chat.bubble("visitor", one.text, "Visitor")
        st.html(asked + _side("Published", one.before) + _side("Your draft", one.after))
        if not one.first:
            draw.muted("An earlier turn changed too, so the visitor might not have written this.")
        _transcript(slug, one)


def _any_client() -> str | None:
    clients = list_clients(session.services(), session.actor())
    names = {one.slug: one.name for one in clients if not one.archived}
    return st.selectbox(
        "Replay for", names, format_func=names.__getitem__, width=200, label_visibility="collapsed"
    )


def panel(slug: str | None, site: str | None, layer: LayerName, values: Values) -> None:
    """`values` is all that the layer would hold. For the global one, the reader picks a client."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("What if")
        if not (slug := slug or _any_client()):
            return
        most = st.segmented_control(
            "How many of the latest turns",
            list(_SIZES),
            default=1_000,
            required=True,
            format_func=_SIZES.__getitem__,
            label_visibility="collapsed",
        )
        anew = st.button("Replay again", type="tertiary")
        if st.button("Old transcripts", type="tertiary", icon=":material/upload:"):
            transcripts.dialog(slug)
    actions.show_notice("transcripts")
    with actions.reporting():
        found = _replayed(slug, site, layer, values, most, anew=anew)
        if not found.turns:
            draw.empty(
                "There are no conversations to replay",
                "Import old transcripts, or chat in the playground.",
            )
            return
        draw.text(found.summary)
        _totals(found)
        if found.changed or found.other_replies:
            _changes(slug, found)
        draw.notice(
            "\n".join(["What this cannot know", *(f"• {c}" for c in found.caveats)]), "plain"
        )
