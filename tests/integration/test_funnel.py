from datetime import UTC, datetime

from core import clock
from core.accounts.access import SYSTEM
from core.analytics.funnel import read_funnel
from core.analytics.site_events import report_conversion, report_view
from tests.needs import on_both_databases
from tests.visitor import PRICE, configure, say


@on_both_databases
def test_the_figures_follow_their_definitions(desk):
    for visitor in ("a", "a", "b", "c", "d", "e"):
        report_view(desk.services, SYSTEM, "acme", visitor)
    for text in (PRICE, "Can I get a demo?", "ana@blue-fox.example"):
        say(desk, text, "1", visitor_id="a")
    say(desk, PRICE, "2", visitor_id="a")
    say(desk, PRICE, "3", visitor_id="b")
    say(desk, PRICE, "4", visitor_id="b")
    report_conversion(desk.services, SYSTEM, "acme", "3")
    say(desk, "Can I get a demo?", "5", channel="playground")
    say(desk, "Hello", client="other")

    total = read_funnel(desk.services, SYSTEM, "acme", "month", days=2).total
    assert (total.visitors, total.conversations, total.simulated) == (5, 4, False)
    assert (total.engagement, total.depth, total.engaged, total.conversion) == (0.4, 1.5, 0.25, 0.5)


def test_a_rate_without_a_basis_is_unknown(desk):
    assert read_funnel(desk.services, SYSTEM, "acme", "day").total.conversion is None
    say(desk, PRICE)
    total = read_funnel(desk.services, SYSTEM, "acme", "day").total
    assert (total.engagement, total.conversion) == (None, 0)


def test_a_conversation_counts_once_on_its_first_day_in_the_client_s_zone(desk, monkeypatch, later):
    configure(desk.services, "timezone", "asia/jakarta")
    monkeypatch.setattr(clock, "now", lambda: datetime(2027, 3, 31, 16, 55, tzinfo=UTC))
    say(desk, PRICE, "across midnight")
    later(minutes=10)
    say(desk, "Can I get a demo?", "across midnight")
    say(desk, PRICE, "after midnight")
    periods = read_funnel(desk.services, SYSTEM, "acme", "month").periods
    assert [(one.period, one.conversations, one.depth, one.conversion) for one in periods] == [
        ("2027-03", 1, 2, 1),
        ("2027-04", 1, 1, 0),
    ]


def test_an_address_given_with_a_refusal_is_no_conversion_while_a_review_is_open(desk):
    for conversation, text in (("a", "Don't contact me at"), ("b", "Reach me at")):
        say(desk, "I want to talk to a human", conversation)
        say(desk, f"{text} bob@corp.example", conversation)
    assert read_funnel(desk.services, SYSTEM, "acme", "day").total.conversion == 0.5
