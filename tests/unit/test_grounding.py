import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.agents.grounding import checked_stream, unsupported

SOURCES = (
    "Starter is $8 per user, and Business $1,200.50 a year. The trial lasts 14 days, with 20% off. "
    "Open 8:00–18:00. See https://www.acme.example/plans or write to help@acme.example."
)


@pytest.mark.parametrize(
    ("reply", "lacking"),
    [
        ("It costs 8 dollars, or $1200.50 a year, after fourteen days.", []),
        ("Comptez 1 200,50 $ par an.", []),
        ("1. Open acme.example/plans.\n2. Write to help@acme.example!", []),
        ("See [the plans](https://acme.example/plans/).", []),
        ("We are in from 8am to 6 p.m. [1] Try Node.js or data.csv.", []),
        ("We are in until 8pm.", ["20"]),
        ("1. Open S3\n2. Read about COVID-19", []),
        ("It costs $14.", ["$14"]),
        ("It costs €8.", ["€8"]),
        ("You get 8% off.", ["8%"]),
        ("The trial lasts ninety days.", ["ninety"]),
        ("See https://acme.example/plans/pro", ["https://acme.example/plans/pro"]),
        ("See acme.example.net or sales@acme.example", ["acme.example.net", "sales@acme.example"]),
    ],
)
def test_prices_numbers_and_links_must_be_in_the_sources(reply, lacking):
    assert unsupported(reply, SOURCES) == lacking


@given(st.lists(st.integers(0, 60), max_size=8).map(sorted))
def test_however_a_reply_is_cut_into_pieces_no_made_up_price_is_passed_on(cuts):
    reply, passed = "Starter is $8 a user. Business is $8.99 a user. Bye. ", []
    receive = checked_stream(SOURCES, passed.append)
    for start, end in zip([0, *cuts], [*cuts, None], strict=True):
        receive(reply[start:end])
    assert "".join(passed) in {"", "Starter is $8 a user. "}
