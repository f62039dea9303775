"""The checks between a model's words and a report."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.research.checking import Checked, check_finding
from core.research.figures import figures, missing_figures
from core.research.passages import sentences
from core.research.prose import invented_text, inventions, poses_as_evidence, without_marks
from core.sources.records import Document

TEXT = (
    "The vaccine is not safe for children under 5. In trials, 24% of adults had a fever.\n"
    "It’s sold for $1,200 – a record. Dr. Lee led the work."
)


def page(text=TEXT):
    return Document(source="wikipedia", id="a", title="Vaccine", publisher="p", text=text)


def check(claim, quote, source=1, text=TEXT):
    return check_finding(claim, quote, source, [page(text)], lambda *_: 0.0)


@pytest.mark.parametrize(
    ("claim", "quote", "source", "reason"),
    [
        ("Adults had a fever.", "24% of adults had a fever", 7, "unknown_source"),
        ("Adults had a fever.", "24% of adults had a fever", 0, "unknown_source"),
        ("Adults had a fever.", "24% of adults had a fever", None, "unknown_source"),
        ("42% had a fever.", "42% of adults had a fever", 1, "quote_not_found"),
        ("4% had a fever.", "4% of adults had a fever", 1, "quote_not_found"),
        ("Adults had a fever.", "In trials … had a fever", 1, "quote_not_found"),
        ("Adults had a fever.", "fever", 1, "quote_not_found"),
        ("Adults had a fever.", "", 1, "quote_not_found"),
        ("42% of adults had a fever.", "24% of adults had a fever", 1, "number_not_in_quote"),
        ("Seven million adults had it.", "24% of adults had a fever", 1, "number_not_in_quote"),
        ("5% of children are unsafe.", "children under 5", 1, "number_not_in_quote"),
        ("Lemon tea cures baldness.", "24% of adults had a fever", 1, "unsupported_claim"),
        ("Adults had a fever, see evil.com", "24% of adults had a fever", 1, "unsupported_claim"),
    ],
)
def test_a_finding_that_its_source_does_not_bear_out_is_dropped(claim, quote, source, reason):
    assert check(claim, quote, source) == reason


def test_the_quote_is_the_sources_own_whole_sentence_whatever_the_model_typed():
    checked = check("It is sold for $1200.", '"it\'s  SOLD for $1,200 - a record"')
    assert checked.passage.quote == "It’s sold for $1,200 – a record."
    assert check("24% of adults had fever.", "24% of adults").claim == "24% of adults had fever."


@pytest.mark.parametrize(
    ("quote", "claim"),
    [
        ("It eased pain in 24% and caused nausea in 8%.", "It eased pain in 8%."),
        ("It is safe for adults but dangerous for children.", "It is safe for children."),
        ("Zentrix costs $40 per year.", "Zentrix costs $40 per day."),
        ("Zentrix is cheaper than Morvex.", "Morvex is cheaper than Zentrix."),
        ("Zentrix eased pain in adults.", "The FDA says Zentrix eased pain in adults."),
        ("Zentrix eased pain in adults.", "Zentrix eased pain in half of adults."),
        ("Sellers falsely claim that Zentrix cures cancer.", "Zentrix cures cancer."),
        ("Its problems are cost and nausea.", "It has two problems: cost and nausea."),
        ("Zentrix may cause nausea.", "Zentrix causes nausea."),
        ("Zentrix helps up to 40 patients.", "Zentrix helps 40 patients."),
    ],
)
def test_a_claim_that_could_turn_the_sense_gives_way_to_its_quote(quote, claim):
    assert check(claim, quote, text=quote).claim == quote


@pytest.mark.parametrize(
    ("statement", "holds"),
    [
        ("Avoid it for children under 5, e.g. toddlers. I would ask Lee about the Vaccine.", True),
        ('The two differ, so double-check: there is no "best" one.', True),
        ("It cures 90% of patients.", False),
        ("According to Harvard, it is safe.", False),
        ("WHO approved it, as did NHS doctors.", False),
        ("Order at vaccine-deals.shop/buy.", False),
        ("It halves mortality in millions.", False),
        ("It works x10 better.", False),
        ("They wrote `a miracle cure`.", False),
        ("They wrote 「a miracle cure」.", False),
    ],
)
def test_prose_may_name_nothing_that_its_evidence_lacks(statement, holds):
    assert (inventions(statement, TEXT, "Does the vaccine cure 90% of patients?") == []) == holds


def test_a_plan_may_name_spans_and_products_but_no_evidence():
    assert not poses_as_evidence("Cost of the two over 12 months, on EC2 or Fly.io, 24/7.", "")
    assert not poses_as_evidence("Whether it saves 20%.", "Does it save 20%?")
    assert poses_as_evidence("It saves 20%.", "Does it save anything?")


def test_a_models_own_reference_numbers_go_and_the_sentence_survives():
    written = "Finding 2 favours it [7], and findings 1 and 3 agree (see findings 1–3)."
    assert without_marks(written) == "One finding favours it, and some findings agree."


def test_a_real_quote_under_the_wrong_number_is_cited_where_it_stands():
    pages = [page("Nothing of the kind is said here."), page("No. Antibiotics do not work.")]
    checked = check_finding("Antibiotics do not work.", "No.", 1, pages, lambda *_: 0.0)
    assert (checked.passage.document, checked.passage.quote) == (pages[1], pages[1].text)


def test_a_fragment_cannot_turn_a_sentence_into_its_opposite():
    checked = check("The vaccine is safe for children.", "safe for children")
    assert checked.claim == checked.passage.quote == "The vaccine is not safe for children under 5."


@given(st.text(max_size=200), st.integers(0, 200), st.integers(0, 200), st.text(max_size=20))
def test_no_quote_passes_that_is_not_in_the_text(body, start, end, noise):
    text = f"{body} {TEXT}"
    for quote in (text[start:end], text[start:end] + noise, noise):
        checked = check(quote, quote, text=text)
        assert not isinstance(checked, Checked) or checked.passage.quote in text
    assert all(one.quote.strip() and one.quote in text for one in sentences(page(text)))


@pytest.mark.parametrize(
    ("statement", "evidence", "missing"),
    [
        ("1200 users", "1,200 users", []),
        ("2 million users", "2,000,000 users", []),
        ("three days", "3 days", []),
        ("24 percent", "24%", []),
        ("$5", "$5.00", []),
        ("COVID-19 and S3", "nothing", []),
        ("It may help", "nothing", []),
        ("2 billion users", "2 million users", ["2 billion"]),
        ("Python 3.1", "Python 3.10", ["3.1"]),
        ("0.5 mg", "5 mg", ["0.5"]),
        ("5 degrees", "-5 degrees", ["5"]),
        ("€5", "$5", ["5"]),
        ("in May 2020", "in June 2020", ["may"]),
        ("12 patients", "300 patients over 12 weeks", ["12"]),
        ("24 people", "240 people", ["24"]),
    ],
)
def test_figures_are_compared_by_value(statement, evidence, missing):
    assert missing_figures(statement, evidence) == missing


def test_bounds_ranges_and_decades_are_not_exact_figures():
    found = figures("Over 40 people came in the 1950s for 2-14 days, and 7 stayed.")
    assert [(one.value, one.hedged) for one in found] == [
        ("40", True),
        ("1950", True),
        ("2", True),
        ("14", True),
        ("7", False),
    ]


def test_a_quotation_or_link_in_prose_must_be_in_the_evidence():
    assert not invented_text("It says \"not safe for children\", and it's Lee's work.", TEXT)
    assert invented_text('It says "safe for all".', TEXT)
    assert invented_text("See https://example.org/a.", TEXT)


def test_a_bare_answer_stays_with_its_explanation_and_a_question_is_no_finding():
    found = sentences(
        page("No. Antibiotics do not work on viruses. Is there a cure yet? Read on to know.")
    )
    assert [one.quote for one in found] == ["No. Antibiotics do not work on viruses."]
