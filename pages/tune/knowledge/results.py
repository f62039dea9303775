"""How the test questions fared: the counts, and each reply."""

from collections.abc import Sequence

import streamlit as st

from core.clients.registry import Client
from core.knowledge.testing.comparing import Line, Standing
from core.knowledge.testing.grading import Graded, Verdict
from pages.parts import chat, draw
from pages.parts.draw import safe, tag
from pages.tune.knowledge import paging, questions

_VERDICTS: dict[Verdict, tuple[draw.Tone, str]] = {
    "right": ("good", "From an expected page, or rightly not answered"),
    "incomplete": ("info", "The right page, without the expected words"),
    "suggested": ("info", "An expected page was among those offered"),
    "wrong": ("bad", "From another page, or should not be answered"),
    "unanswered": ("warn", "No expected page was offered"),
}
_NOT_RUN = "not run"


def totals(standing: Standing) -> None:
    counts, cards = standing.counts, []
    for verdict, (tone, meaning) in _VERDICTS.items():
        if verdict == "incomplete" and not any(one.question.musts for one in standing.lines):
            continue
        share, gain = counts[verdict] / sum(counts.values()), standing.gain(verdict)
        cards.append(
            f'<div>{tag(verdict.capitalize(), tone)}<div><span class="sb-title">'
            f"{counts[verdict]:,}</span> ({share:.0%}) {tag(f'{gain:+,}', 'plain') * bool(gain)}"
            f'</div><div class="sb-muted">{meaning}</div></div>'
        )
    st.html(f'<div class="sb-totals">{"".join(cards)}</div>')


def _groups(line: Line) -> list[str]:
    return [line.result.verdict if line.result else _NOT_RUN, *filter(None, [line.change])]


def _reply(result: Graded, caption: str) -> str:
    reply = chat.bubble("assistant", result.reply, caption, result.choices)
    return f'<div class="sb-outcome">{reply}<div class="sb-muted">{safe(result.reason)}</div></div>'


def _result(line: Line, result: Graded) -> str:
    cited = ", ".join(
        f"{draw.link(one.link, one.page)} ({draw.chance(one.chance)})" for one in result.cited
    )
    replies = _reply(result, "")
    if line.change and line.before:
        replies += _reply(line.before, "In the run before")
    return (
        f"<dt>Cited</dt><dd>{cited}</dd>" * bool(cited)
        + f"<dt>Reply</dt><dd><details><summary>{safe(result.note or 'Show it')}</summary>"
        + f"{replies}</details></dd>"
    )


def _row(line: Line) -> str:
    asked, result = line.question, line.result
    tags = tag("Not run", "plain")
    if result:
        tags = tag(result.verdict.capitalize(), _VERDICTS[result.verdict][0])
    if line.change and line.before:
        tone: draw.Tone = "good" if line.change == "better" else "bad"
        tags += tag(f"{line.change.capitalize()}: was {line.before.verdict}", tone)
    facts = {
        "After": asked.previous,
        "Expected": " or ".join(asked.pages) or "No answer",
        "Words": " or ".join(f"“{one}”" for one in asked.musts),
    }
    rows = "".join(f"<dt>{name}</dt><dd>{safe(said)}</dd>" for name, said in facts.items() if said)
    return (
        f'<div>{tags}<strong class="sb-text" dir="auto">{safe(asked.text)}</strong></div>'
        f'<dl class="sb-facts sb-tested">{rows}{_result(line, result) if result else ""}</dl>'
    )


def listing(client: Client, lines: Sequence[Line]) -> None:
    """What got worse comes first, and then the worst verdicts."""
    order = ["worse", "better", "wrong", "unanswered", "suggested", "incomplete", "right", _NOT_RUN]
    groups = {name: [one for one in lines if name in _groups(one)] for name in order}
    with st.container(horizontal=True, vertical_alignment="center"):
        chosen = st.pills(
            "Show only",
            [name for name in order if groups[name]],
            format_func=lambda name: f"{name.capitalize()} · {len(groups[name]):,}",
            key=f"test-group-{client.slug}",
            label_visibility="collapsed",
            width="stretch",
        )
        shown = groups.get(chosen or "") or lines
        start = paging.offset(len(shown), f"test-{client.slug}-{chosen}-{len(shown)}")
    shown = sorted(shown, key=lambda line: min(map(order.index, _groups(line))))
    for line in shown[start : start + paging.SIZE]:
        with st.container(horizontal=True, key=f"row-{line.question.id}", wrap=False):
            st.html(_row(line))
            if st.button("Delete", key=f"delete-{line.question.id}", type="tertiary"):
                questions.delete_dialog(client, [line])
