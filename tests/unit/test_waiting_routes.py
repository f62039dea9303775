"""What is left of a route while a review waits."""

from core.config.schema import Config
from core.routing.facts import Analysis, Kept, Memory, Route
from core.routing.view import View
from core.routing.waiting import while_waiting
from core.visitors.reading import Reading

TURN = View(Analysis(reading=Reading(language="en")), Memory(holder="human"), Config())
OFFER = {"asks": "handoff_answer", "choices": ["Ask a person"], "unanswered": True}


def waiting(action, **more):
    return while_waiting(TURN, Route(action=action, agent="knowledge", reason="", **more))


def test_pages_are_still_suggested_but_no_second_person_is_offered():
    route = waiting("suggest", say=["offer_person"], **OFFER)
    assert (route.action, route.say, route.unanswered) == ("suggest", ["still_waiting"], True)
    assert (route.asks, route.choices) == (None, [])


def test_not_knowing_joins_the_review_and_stays_a_gap():
    route = waiting("answer", say=["no_answer", "offer_person"], **OFFER)
    assert (route.upshot, route.unanswered, route.choices) == ("joined", True, [])


def test_a_second_request_is_left_to_the_person_and_the_visitor_is_told():
    kept = Kept(intent="demo", confidence=1, start=5, end=9)
    route = waiting("answer", text="42", say=["also_asked"], kept=kept, options=["demo"])
    assert (route.text, route.say, route.kept, route.options) == ("42", ["still_waiting"], None, [])
