"""The list of documents, and one document's chunks."""

import streamlit as st

from core.clients.registry import Client
from core.knowledge.documents import Document, delete_document, list_documents
from core.text import counted, fold
from pages.parts import actions, draw, session
from pages.tune.knowledge import entries, files, paging


@st.dialog("Delete the document?")
def _delete_dialog(client: Client, document: Document) -> None:
    draw.text(f"The assistant will no longer answer from {document.name}.")
    if st.button("Delete document", type="primary"):
        with actions.changing("Deleted"):
            delete_document(session.services(), session.actor(), client.slug, document.name)


def _heading(client: Client, document: Document) -> None:
    with st.container(gap=None):
        draw.text(document.name)
        draw.muted(
            f"{counted(document.chunks, 'chunk')} · imported by {document.imported_by}, "
            f"{draw.local(document.imported_at)}"
        )
    if st.button("Replace", key=f"replace-{document.id}", type="tertiary"):
        files.replace_dialog(client, document.name)
    if st.button("Delete", key=f"delete-{document.id}", type="tertiary"):
        _delete_dialog(client, document)


def _list(client: Client, documents: list[Document]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(documents) > paging.SIZE:
            part = fold(st.text_input("Name contains", width=320))
            documents = [one for one in documents if part in fold(one.name)]
        start = paging.offset(len(documents), f"documents-{client.slug}")
    for document in documents[start : start + paging.SIZE]:
        with st.container(horizontal=True, vertical_alignment="center", key=f"row-{document.id}"):
            _heading(client, document)
            opening = ("document", document.id)
            st.button(
                "See chunks", f"open-{document.id}", on_click=session.keep_in_url, args=opening
            )


def show(client: Client) -> None:
    documents = list_documents(session.services(), session.actor(), client.slug)
    if opened := next(
        (one for one in documents if one.id == st.query_params.get("document")), None
    ):
        with st.container(horizontal=True, vertical_alignment="center"):
            _heading(client, opened)
            st.button("All documents", on_click=session.keep_in_url, args=("document", None))
        entries.browse(client, opened.name)
    elif documents:
        _list(client, documents)
    else:
        draw.empty(
            "No documents yet",
            "Import a folder of docs, or a PDF, Word, HTML, Markdown or text file, and the "
            "assistant answers from it. Questions with their answers are under FAQ.",
        )
