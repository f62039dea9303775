from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.config.cascade import merge as merge_layers
from core.errors import InvalidError
from core.visitors.accounts import read_accounts
from core.visitors.facts import CONFIDENCES, Fact, merge
from core.visitors.reading import read_message

DAYS = [datetime(2027, 1, day, tzinfo=UTC) for day in (1, 2)]
FACTS = st.builds(
    Fact,
    value=st.sampled_from(["", "a", "b"]),
    source=st.sampled_from(list(CONFIDENCES)),
    confidence=st.sampled_from([0.3, 0.9]),
    at=st.sampled_from(DAYS),
    tier=st.sampled_from([None, "ip", "accounts"]),
)
PROFILES = st.dictionaries(st.sampled_from(["name", "role"]), FACTS)


@given(PROFILES, PROFILES, PROFILES)
def test_merging_depends_on_neither_order_nor_grouping_nor_repetition(a, b, c):
    assert merge(a, b, c) == merge(c, merge(b, a)) == merge(merge(b, c), a, a, b)
    assert merge(a, a) == a


@given(st.lists(FACTS, min_size=1, max_size=5))
def test_an_operator_stands_over_the_visitor_and_the_visitor_over_the_rest(facts):
    sources = {fact.source for fact in facts}
    strongest = next(s for s in ("operator", "visitor", "page", "enrichment") if s in sources)
    assert merge(*({"name": fact} for fact in facts))["name"].source == strongest


def test_a_fact_stored_without_a_confidence_gets_its_sources():
    assert Fact(value="Ana", source="visitor", at=DAYS[0]).confidence == 0.9


@pytest.mark.parametrize(
    ("message", "facts"),
    [
        ("I'm the CTO at Northwind", {"role": "CTO", "company": "Northwind"}),
        ("I'm Dana Reyes, CTO at Nw", {"name": "Dana Reyes", "role": "CTO", "company": "Nw"}),
        ("This is Urgent, please answer", {}),
        ("Hi, I'm Tom from Berlin", {"name": "Tom"}),
        ("I'm Ana Díaz, the head of finance", {"name": "Ana Díaz", "role": "head of finance"}),
        (
            "I am an HR manager. We're a logistics company.",
            {"role": "HR manager", "industry": "logistics"},
        ),
        ("we are in the real estate sector", {"industry": "real estate"}),
        ("Je suis DRH chez Fabrik", {"role": "DRH", "company": "Fabrik"}),
        ("Nous sommes dans le secteur du bâtiment", {"industry": "bâtiment"}),
        ("Saya pemilik toko, kami punya 12 karyawan", {"role": "pemilik", "team_size": "12"}),
        ("I'm not a developer", {}),
        ("I'm the owner's assistant", {}),
        ("We are a small company", {}),
        ("I am contacting manager support", {}),
        ("Can a manager approve it?", {}),
    ],
)
def test_introductions(message, facts):
    assert read_message(message, merge_layers([]).config, None).facts == facts


def test_an_accounts_list_is_read_as_a_crm_exports_it(tmp_path):
    path = tmp_path / "accounts.csv"
    path.write_text(
        "Our accounts\n\nAccount Name;Website;Employees\nNorthwind;https://WWW.nw.example/en;40\n"
    )
    assert read_accounts(path) == {"nw.example": {"company": "Northwind", "team_size": "40"}}
    path.write_text("domain,name\nnw.example,A\nnw.example,B\nnonsense,C\ngmail.com,D\n")
    with pytest.raises(InvalidError, match=r"(?s)3 bad rows.*line 3.*line 4.*line 5"):
        read_accounts(path)
