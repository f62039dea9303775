"""Questions with their expected pages, asked again after each change."""

import streamlit as st

from core.clients.registry import Client
from core.knowledge.testing import runs
from core.knowledge.testing.comparing import Standing, read_standing
from core.knowledge.testing.questions import MOST_QUESTIONS
from core.text import counted
from graphs.desk import get_desk
from pages.parts import actions, draw, session
from pages.tune.knowledge import questions, results


def _start(client: Client) -> None:
    desk = get_desk()
    with_model = bool(desk.chat) and st.session_state.get("test-with-model", True)
    with actions.leaving_notice("test", "Not started."):
        runs.start_run(desk.services, session.actor(), client.slug, with_model=with_model)
        desk.wake.set()


@st.fragment(run_every=1)
def _progress(client: Client) -> None:
    whose = (session.services(), session.actor(), client.slug)
    run = runs.unfinished_run(*whose)
    if run is None or run.status != "running":
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        asked = f"Asked {run.done:,} of {run.total:,}. You can leave this page."
        st.progress(run.done / run.total, asked)
        if st.button("Stop"):
            runs.stop_run(*whose, run.id)
            st.rerun()


def _buttons(client: Client, standing: Standing, *, running: bool) -> None:
    lines = standing.lines
    with st.container(horizontal=True, vertical_alignment="center"):
        if lines:
            label = "Run again" if standing.last else "Run the test"
            st.button(label, type="primary", disabled=running, on_click=_start, args=(client,))
        # The end of a run draws the page anew, which would close the dialog on what was typed.
        if st.button("Add questions", type="secondary" if lines else "primary", disabled=running):
            questions.add_dialog(client)
        if not lines:
            return
        if st.button("Export"):
            questions.export_dialog(client, lines)
        if st.button("Delete all", type="tertiary"):
            questions.delete_dialog(client, lines)
        if get_desk().chat:
            spends = "As for visitors. It is slower, and counts towards the daily budget."
            st.checkbox("With the chat model", True, key="test-with-model", help=spends)
        draw.muted(f"{counted(len(lines), 'question')}, of at most {MOST_QUESTIONS:,}")


def _last_run(standing: Standing, last: runs.Run) -> str:
    said = f"Run by {last.started_by}, {draw.local(last.started_at)}"
    said += ", with the chat model." if last.with_model else "."
    if previous := standing.previous:
        otherwise = f", {'with' if previous.with_model else 'without'} the chat model"
        otherwise *= previous.with_model != last.with_model
        changes = standing.changes
        moved = "{better:,} better, {worse:,} worse".format_map(changes)
        said += f" Since the run before ({draw.local(previous.started_at)}{otherwise}): "
        said += f"{moved}." if any(changes.values()) else "no verdict changed."
    return said


def show(client: Client) -> None:
    whose = (session.services(), session.actor(), client.slug)
    # In this order, a run that ends between the two is still watched.
    unfinished, standing = runs.unfinished_run(*whose), read_standing(*whose)
    running = unfinished is not None and unfinished.status == "running"
    _buttons(client, standing, running=running)
    with st.container(gap="xsmall"):
        actions.show_notice("test")
        if running:
            _progress(client)
        elif unfinished:
            draw.notice(f"The last run did not finish. {unfinished.error}", "bad")
        elif standing.lines and standing.outdated_by:
            changed = " and the ".join(standing.outdated_by)
            draw.notice(f"The {changed} changed since this run. Run it again.", "warn")
    if not standing.lines:
        draw.empty(
            "No test questions yet",
            "Add what visitors ask, each with the page that answers it. A run then shows which "
            "are answered rightly, and what a change has mended or broken.",
        )
        return
    with st.container(gap="xsmall"):
        if standing.last and any(standing.counts.values()):
            results.totals(standing)
            draw.muted(_last_run(standing, standing.last))
    results.listing(client, standing.lines)
