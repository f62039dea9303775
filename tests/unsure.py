"""A suggestion and an "I do not know", stored as a turn stores them, whatever the search finds."""

from sqlalchemy import select

from core.accounts.access import SYSTEM
from core.conversations import history, intake, outcomes
from core.knowledge.hits import Citation
from core.routing.facts import Analysis, Reply, Route
from core.tracing.rollups import count_some
from core.tracing.spans import Trace
from core.tracing.tables import trace_rollups
from core.tracing.tallies import Tally, summed
from core.visitors.reading import Reading

QUESTION = "Can I print the tickets myself?"
BUTTON = "Ask a person"
OFFER = "Would you like me to ask a person?"
PAGES = [
    Citation(
        id="tickets",
        title="Tickets › Layout: the editor",
        score=0.4,
        source="guides/tickets.md",
        link="https://docs.acme.example/guides/tickets#layout",
    ),
    Citation(id="badges", title="Badges <b>", score=0.3, source="guides/badges.md"),
]
SUGGESTION = (
    "I am not sure of the answer, but this may help:\n"
    f"• {PAGES[0].title}: Choose what a ticket shows.\n{PAGES[0].link}\n"
    f"• {PAGES[1].title}: Print a badge at the door.\n\n{OFFER}"
)


def _store(services, action, reply, conversation, **more):
    incoming = intake.Incoming(conversation, QUESTION, **more)
    work = intake.accept(services, SYSTEM, "acme", incoming, "tests").claimed
    route = Route(action=action, agent="knowledge", reason="", choices=[BUTTON], unanswered=True)
    outcome = outcomes.Outcome(Analysis(reading=Reading(language="en")), route, reply)
    outcomes.finish_turn(services, work, work.item, outcome, Trace(work.item.id, "turn").close())
    return history.load_turn(services, work.item.id)


def suggest(services, conversation="c", **more):
    return _store(
        services, "suggest", Reply(text=SUGGESTION, citations=PAGES), conversation, **more
    )


def not_know(services, conversation="c", **more):
    return _store(
        services, "answer", Reply(text=f"I do not know.\n\n{OFFER}"), conversation, **more
    )


def counted_actions(services):
    count_some(services)
    with services.db.read() as db:
        stored = db.scalars(select(trace_rollups.c.tally).filter_by(grain="day"))
        return summed([Tally.model_validate(one) for one in stored]).actions
