"""Choosing a visitor's opening questions, and reporting on them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from core import text
from core.accounts.access import Actor
from core.clients.registry import load_client
from core.config import cascade
from core.config.opening_questions import Opener, read_opener, tidy_page
from core.routing.facts import Memory
from core.services import Services
from core.statistics.proportions import Proportion, Tally, proportion
from core.widget.answerable import Answerer
from core.widget.clicks import Clicks, load_clicks, rotate
from core.widget.sites import get_widget_site
from core.widget.visitors import Visitor

_RIVALS_PER_PLACE = 2


@dataclass(frozen=True)
class Place:
    page: str
    title: str
    language: str
    facts: Mapping[str, str]


def _from_knowledge(
    answerer: Answerer, place: Place, count: int, taken: set[str]
) -> list[list[str]]:
    """Those about the page, those related to it, then the knowledge base's first."""
    groups = [answerer.first_entries()]
    if (path := tidy_page(place.page)) != "/":
        title = place.title.replace(answerer.client.name, " ")
        words = dict.fromkeys(re.findall(r"[^\W\d_]{2,}", f"{path} {title}".lower()))
        groups[:0] = answerer.on_topic(" ".join(words)) if words else []
    ranks: list[list[str]] = []
    for group in groups:
        # Only the nearest compete for the free places, so the last one stays on the topic too.
        known = [*taken, *(one for rank in ranks for one in rank)]
        questions = answerer.questions(group, place.language, Memory(), known)
        ranks.append(list(islice(questions, _RIVALS_PER_PLACE * max(0, count - len(known)))))
    return ranks


def choose_openers(answerer: Answerer, visitor: Visitor, place: Place) -> list[str]:
    """The more a question is aimed at this page and visitor, the earlier. Equals take turns."""
    widget = answerer.resolved.config.widget
    if not (count := widget.openers_shown):
        return []
    written = [
        one
        for one in map(read_opener, widget.openers)
        if one.suits(place.page, place.facts, place.language)
        and answerer.serves(one.question, place.language)
    ]
    ranks = [
        [one.question for one in written if bool(one.pages) + bool(one.visitor) == aim]
        for aim in (2, 1, 0)
    ]
    if widget.openers_from_knowledge and len(taken := {one.question for one in written}) < count:
        ranks += _from_knowledge(answerer, place, count, taken)
    with answerer.services.db.read() as db:
        clicks = load_clicks(db, visitor.site.site_id, {one for rank in ranks for one in rank})
    chosen: dict[str, str] = {}
    for rank in ranks:
        for question in rotate(rank, clicks, visitor.ref):
            chosen.setdefault(text.phrase(question), question)
    return list(chosen.values())[:count]


@dataclass(frozen=True)
class OpenerFigures:
    opener: Opener
    written: bool
    """False for one from the knowledge base or an experiment, or that has been removed."""
    answered: bool
    clicks: Clicks
    rate: Proportion | None


def report_openers(services: Services, actor: Actor, slug: str, site: str) -> list[OpenerFigures]:
    """The written ones in their order, then the most shown of the others."""
    found = get_widget_site(services, actor, slug, site)
    with services.db.read() as db:
        resolved = cascade.resolve(services, db, cascade.Scope(found.client_id, site))
        answerer = Answerer(services, load_client(db, found.client_id), resolved)
        clicks = load_clicks(db, found.site_id)
    written = list(map(read_opener, resolved.config.widget.openers))
    others = clicks.keys() - {one.question for one in written}

    def figures(opener: Opener, is_written: bool) -> OpenerFigures:
        seen = clicks.get(opener.question, Clicks())
        language = opener.language or resolved.config.languages[0]
        answered = not is_written or answerer.serves(opener.question, language)
        rate = proportion([Tally(seen.clicked, seen.shown)]) if seen.shown else None
        return OpenerFigures(opener, is_written, answered, seen, rate)

    return [figures(one, True) for one in written] + [
        figures(Opener(question), False)
        for question in sorted(others, key=lambda one: (-clicks[one].shown, one))
    ]
