"""What the search finds for a question, and whether the assistant would answer with it."""

import streamlit as st

from core.clients.registry import Client
from core.knowledge.trial import try_search
from pages.parts import draw, session
from pages.tune.knowledge import entries


def show(client: Client) -> None:
    question = st.text_input("A visitor's question", placeholder="Type it, and press Enter")
    if not question.strip():
        return
    with st.spinner("Searching"):
        trial = try_search(session.services(), session.actor(), client.slug, question)
    if not trial.hits:
        draw.empty("There is nothing to search yet", "Import a file, or add an entry to the FAQ.")
        return
    best, least = trial.hits[0][1], trial.min_score
    if best >= least:
        draw.notice(f"The assistant would answer: {best:.2f} reaches {least:g}.", "good")
    else:
        advice = "If the right entry is listed, add this question to its other ways to ask."
        said = f"The assistant would not answer: {best:.2f} is below {least:g}."
        draw.notice(f"{said} {advice}", "warn")
    if trial.read_as:
        draw.muted(f"Read as: {trial.read_as}")
    for entry, score in trial.hits:
        kind = "Document" if entry.document_id else "FAQ"
        tone: draw.Tone = "good" if score >= least else "plain"
        entries.row(client, entry, (f"Match {score:.2f}", tone), (kind, "plain"))
