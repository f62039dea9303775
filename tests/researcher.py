"""Short ways to drive research, and a made-up shop to research."""

import json
from contextlib import closing

from core.accounts.access import SYSTEM
from core.knowledge.entries import Entry, import_entries
from core.research import runs
from core.reviews import inbox
from core.reviews.records import Decision
from core.settings import Settings
from graphs.desk import Desk
from graphs.research.runs import advance
from tests.endpoint import answers
from tests.visitor import configure

DELIVERY = "How long does delivery take?"
REFUND = "How long is the refund period?"
NONSENSE = "Which moon of Saturn has geysers?"
SHOP = [
    Entry(
        id="delivery",
        question=DELIVERY,
        answer="Delivery takes 3 working days. Express delivery arrives on the next day. "
        "About 24% of deliveries arrive early. Delivery is not possible on Sundays.",
        source="Shipping guide",
        link="https://shop.example/delivery",
    ),
    Entry(
        id="terms",
        question=REFUND,
        answer="The refund period is 30 days from purchase. A refund needs the receipt.",
        source="Terms",
    ),
    Entry(
        id="help",
        question="What is the refund period?",
        answer="The refund period is 14 days from purchase. Refunds go to the card that paid.",
        source="Help centre",
    ),
]


def stock(services, entries=SHOP):
    import_entries(services, SYSTEM, "other", entries)
    configure(services, "research.use_nli", False, client="other")


def desk_with(app_settings, **settings):
    return closing(Desk(Settings(**dict(app_settings) | settings)))


def research(desk, question, sources=("knowledge",), client="other"):
    run = runs.start_run(desk.services, SYSTEM, client, question, sources)
    advance(desk, run.id)
    return runs.get_run(desk.services, SYSTEM, run.id)


def settle(desk, run, kind, text=None, actor=SYSTEM, **targets):
    decision = Decision(type=kind, text=text, **targets)
    inbox.record_decision(desk.services, actor, run.review_id, decision, None)
    advance(desk, run.id)
    return runs.get_run(desk.services, SYSTEM, run.id)


def quotes(run):
    return [finding.quote for finding in run.assessment.findings]


def finding_with(run, words):
    return next(finding.id for finding in run.assessment.findings if words in finding.quote)


def wiki(**articles):
    """A reply in the shape of Wikipedia's, from titles and snippets."""
    hits = [{"title": title, "snippet": text} for title, text in articles.items()]
    return answers(200, json.dumps({"query": {"search": hits}}))
