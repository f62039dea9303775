"""Stemming by language, and what is quoted of a passage."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.knowledge.entries import Entry
from core.knowledge.index import Index, Segment
from core.knowledge.queries import Query, refers_back
from core.knowledge.quoting import choose_quote, line_text, quoted_text
from core.knowledge.text_language import languages_of
from core.models.encoder import Encoder
from core.models.names import DEFAULT_ENCODER

FILLER = "Nothing in this sentence has a bearing on what was asked by anybody. " * 5
ENGLISH = "You can renew all of your domains at any time, if they have not been moved."
FRENCH = (
    "Vous pouvez renouveler vos domaines à tout moment, si ce ne sont pas des domaines expirés."
)


def index_of(*answers):
    entries = [
        Entry(id=f"d-{n}", question="Page", answer=one, document_id="d")
        for n, one in enumerate(answers, 1)
    ]
    vectors = np.ones((len(entries), 1), np.float32)
    return Index(Encoder(DEFAULT_ENCODER, lambda _: vectors[:1]), [Segment(entries, vectors)])


def quoted(answer, question):
    index = index_of(answer)
    query = Query(question, index.vector(0), index.vector(0), index.match_words(question))
    quote = choose_quote(index, query, {0: 1}, {})
    return quoted_text(index, "d-1", quote.excerpts), line_text(index, "d-1", quote.line)


@pytest.mark.parametrize(
    ("query", "held"), [("renewing", [1, 0]), ("renouvellement", [0, 1]), ("expires", [0, 1])]
)
def test_each_text_is_stemmed_in_its_own_language(query, held):
    assert index_of(ENGLISH, FRENCH).match_words(query).held.tolist() == held


def test_a_short_text_is_in_its_client_s_language_and_an_unlisted_one_is_not_english():
    assert languages_of([FRENCH, "Tarifs", FRENCH]) == ["french"] * 3
    finnish = "Voit uusia verkkotunnuksesi milloin tahansa ennen niiden vanhenemista. " * 5
    assert set(languages_of([finnish, finnish])) == {"unlisted"}


def test_a_row_of_a_long_table_comes_with_its_header():
    rows = "\n".join(f"| Plan{n} | {n} seats and the usual things |" for n in range(30))
    table = f"These are the plans:\n\n| Plan | Seats |\n|---|---|\n{rows}\n| Gold | 99 |"
    text, line = quoted(table, "gold")
    assert text == "These are the plans:\n\n| Plan | Seats |\n|---|---|\n| Gold | 99 |"
    assert line == "Gold | 99"


def test_steps_stay_whole():
    steps = "Do this:\n\n1. Open the lid.\n2. Descale the boiler.\n3. Close the lid."
    assert steps in quoted(f"{FILLER}\n\n{steps}\n\n{FILLER}", "descale")[0]


@given(st.lists(st.sampled_from([FILLER, "1. Go. ", "\n", "\n\n", "| a |", "```", "é" * 700, ":"])))
def test_a_quote_is_short_and_made_of_the_passage_s_own_words(parts):
    text, line = quoted(answer := f"Go {''.join(parts)}", "go")
    assert 0 < len(text) <= 1_150
    assert all(word in answer for word in text.replace("[…]", "").split())
    assert 0 < len(line) <= 260


@pytest.mark.parametrize(
    ("message", "refers"),
    [
        ("how long does that take?", True),
        ("ça coûte combien", True),
        ("Is it possible to export?", False),
        ("est-ce qu'il y a une API", False),
    ],
)
def test_only_a_pronoun_that_stands_for_something_refers_back(message, refers):
    assert refers_back(message) == refers
