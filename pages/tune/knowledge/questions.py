"""Dialogs that add, export and delete test questions."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.clients.registry import Client
from core.errors import InvalidError
from core.knowledge.testing import files
from core.knowledge.testing.comparing import Line
from core.knowledge.testing.questions import MOST_QUESTIONS, add_questions, delete_questions
from core.text import counted
from pages.parts import actions, draw, session, uploaded

_EXAMPLE = """How do I reset my password? | account/password.md
Can I pay by invoice? | Payment methods | Invoices
Do you sell gift cards?"""


@st.dialog("Add test questions", width="medium")
def add_dialog(client: Client) -> None:
    draw.muted(
        "Name a page by its path, title or address, or a FAQ entry by its question or id. Put | "
        "between pages if several answer. A question with no page should not be answered. "
        f"A test holds up to {MOST_QUESTIONS:,}."
    )
    with st.form("test-questions", border=False, enter_to_submit=False):
        pasted = st.text_area("One per line: question | page", placeholder=_EXAMPLE, height=150)
        upload = st.file_uploader(
            "Or a table with the columns question and page",
            type=uploaded.TABLES,
            help="Two more are optional: previous, the message before a follow-up, and must, "
            "words that the reply has to hold.",
        )
        adding = st.form_submit_button("Add", type="primary")
    if not adding:
        return
    with actions.reporting():
        listed = files.read_pasted(pasted) if pasted.strip() else []
        if upload:
            with uploaded.saved(upload) as path:
                listed += files.read_questions(path)
        if not listed:
            raise InvalidError("Paste some questions, or choose a file.")
        done = add_questions(session.services(), session.actor(), client.slug, listed)
        actions.leave_notice("test", str(done), "good")
        st.rerun()


@st.dialog("Export the test")
def export_dialog(client: Client, lines: Sequence[Line]) -> None:
    draw.muted("Each question with its last result. You can edit the file, and add it again.")
    with st.container(horizontal=True):
        for label, kind in (("Excel", "xlsx"), ("CSV", "csv")):
            content = partial(files.write_results, lines, "xlsx" if kind == "xlsx" else "csv")
            name = f"{client.slug}-test.{kind}"
            st.download_button(label, session.deferred(content), name, on_click="ignore")


@st.dialog("Delete for good?")
def delete_dialog(client: Client, lines: Sequence[Line]) -> None:
    named = counted(len(lines), "test question") if lines[1:] else f"“{lines[0].question.text}”"
    draw.text(f"This deletes {named}.")
    if st.button("Delete", type="primary", key="delete-questions"):
        with actions.changing("Deleted"):
            these = [line.question.id for line in lines]
            delete_questions(session.services(), session.actor(), client.slug, these)
