from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import clock, csv_files
from core.accounts.access import SYSTEM, Actor, Role
from core.conversations.search import indexing
from core.conversations.search.filters import Filters
from core.conversations.search.finding import export, known_values, search
from core.conversations.takeover import send_as_operator, take_over
from core.errors import InvalidError, NotFoundError
from tests.needs import on_both_databases
from tests.visitor import HUMAN, PRICE, say

pytestmark = on_both_databases


def found(services, actor=SYSTEM, **filters):
    return [hit.conversation_id for hit in search(services, actor, Filters(**filters)).hits]


def test_text_is_found_however_it_is_typed_and_no_input_is_syntax(desk, services):
    long = "Well. " * 20 + "My ORDER ORD10442 from the Café Œuvre never arrived" + " at all" * 30
    say(desk, long, "order", "other")
    say(desk, "never mind, it arrived. Write to Zoe.Li@blue-fox.example", "mail", "other")
    say(desk, "退款在哪里 or not", "mail", "other")
    for query, expected in {
        "CAFE oeuv": ["order"],
        "#10442": ["order"],
        "ord-10442": ["order"],
        "never arrived": ["mail", "order"],
        "“never arrived”": ["order"],
        '"never arriv"': [],
        "zoe.li@blue-fox.example": ["mail"],
        "@blue-fox 退款": ["mail"],
        "NOT OR 退款": ["mail"],
        "mind*: (arrived) -never '": ["mail"],
        "%": [],
    }.items():
        assert (query, found(services, text=query)) == (query, expected)

    (hit,) = search(services, SYSTEM, Filters(text="cafe 10442")).hits
    assert [hit.snippet.text[a:b] for a, b in hit.snippet.marks] == ["10442", "Café"]
    assert hit.snippet.text.startswith("…Well. ")

    @settings(max_examples=25)
    @given(st.text("\"'\\*:&|!()<->^{}%_ aé½ﷺ\u0301", max_size=12))
    def nothing_breaks(query):
        try:
            assert set(found(services, text=query, visitor=query)) <= {"mail", "order"}
        except InvalidError as error:
            assert "limit" in str(error) or "empty" in str(error)  # noqa: PT017

    nothing_breaks()
    for bad in (
        {"text": "a\0"},
        {"text": "x" * 201},
        {"timezone": "../x"},
        {"until": "9999-12-31"},
    ):
        with pytest.raises(InvalidError):
            found(services, **bad)


def test_filters_paging_scope_and_export(desk, services):
    say(desk, PRICE, "price", visitor_id="u-17")
    say(desk, HUMAN, "person")
    say(desk, HUMAN, "taken", "other", channel="playground")
    assert found(services, visitor="zoe") == []
    say(desk, "My name is Zoé Li, zoe@blue-fox.example", "person")
    take_over(services, SYSTEM, "other", "taken")
    send_as_operator(services, SYSTEM, "other", "taken", "=SUM(A1) is the formula")

    today = clock.now().date()
    for filters, expected in [
        ({"visitor": "li ZOE"}, ["person"]),
        ({"visitor": "blue-fox.example"}, ["person"]),
        ({"visitor": "u-17"}, ["price"]),
        ({"intent": "pricing", "agent": "knowledge", "outcome": "answered"}, ["price"]),
        ({"outcome": "escalated"}, ["taken", "person"]),
        ({"outcome": "escalated", "client": "acme"}, ["person"]),
        ({"outcome": "waiting"}, ["person"]),
        ({"outcome": "converted"}, ["person"]),
        ({"outcome": "taken_over", "text": "formula"}, ["taken"]),
        ({"channel": "api", "since": today - timedelta(1), "until": today}, ["person", "price"]),
        ({"since": today + timedelta(2), "timezone": "Asia/Tokyo"}, []),
    ]:
        assert (filters, found(services, **filters)) == (filters, expected)

    first = search(services, SYSTEM, Filters(), limit=2)
    rest = search(services, SYSTEM, Filters(), first.next, limit=2)
    assert (first.total, [one.conversation_id for one in rest.hits], rest.next) == (
        3,
        ["price"],
        None,
    )
    assert first.hits[0].outcomes == ["escalated", "taken_over", "held"]

    outsider = Actor("out", Role.ANALYST, client_ids=[2])
    assert found(services, outsider, text="human") == ["taken"]
    assert known_values(services, outsider, "intent") == ["human_handoff"]
    with pytest.raises(NotFoundError):
        found(services, outsider, client="acme")
    saved = export(services, outsider, Filters()).decode("utf-8-sig")
    assert '"\'=SUM(A1) is the formula"' in saved
    roles = [row[3] for _, row in csv_files.records(saved, ",")]
    assert roles == ["role", "visitor", "assistant", "operator"]


def test_a_backlog_is_worked_off(desk, services, monkeypatch):
    say(desk, "my secret is xylophone", "c", "other")
    monkeypatch.setattr(indexing, "_BATCH", 1)
    assert found(services, text="xylo") == ["c"]
