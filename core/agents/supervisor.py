"""Runs the specialist that the router chose, then whom it hands to, within one time limit."""

import logging
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import replace

from sqlalchemy.exc import OperationalError

from core import text
from core.agents.brief import Brief
from core.agents.shop import booking, information, ordering
from core.agents.specialists import (
    calculate,
    clarify,
    code,
    custom,
    demo,
    knowledge,
    search,
    support,
)
from core.agents.state import Report
from core.agents.toolbox import ToolError
from core.config.agents import HUMAN, SHOP_KINDS, SINGLE_PROMPT, Kind
from core.models.chat import ChatError
from core.routing.concluding import conclude
from core.routing.facts import Route
from core.tracing.spans import describe_error

log = logging.getLogger(__name__)

KINDS: Mapping[Kind, Callable[[Brief], Report]] = {
    "knowledge": knowledge.work,
    "support": support.work,
    "demo": demo.work,
    "search": search.work,
    "calculate": calculate.work,
    "code": code.work,
    "clarify": clarify.work,
    "custom": custom.work,
    "information": information.work,
    "transaction": ordering.work,
    "booking": booking.work,
}


def _in_line(brief: Brief) -> Iterator[Brief]:
    """Only the first specialist's list is followed, so a turn cannot go round in circles."""
    route, turn = brief.route, brief.turn
    by_the_book = route.agent == "guard" or route.cause in {"requested", "follow_up"} or turn.fixed
    no_prompt = by_the_book or route.agent in SHOP_KINDS
    if brief.config.supervisor.mode == SINGLE_PROMPT and brief.may_word and not no_prompt:
        yield replace(brief, name=SINGLE_PROMPT)
        brief = replace(brief, chat=None)  # It has just failed.
    if route.specialist:
        for name in [route.specialist, *brief.config.specialists[route.specialist].hands_to]:
            if name != HUMAN:
                yield replace(brief, name=name)


def _by_kind(brief: Brief) -> Report:
    return KINDS[brief.specialist.kind](brief)


def _report(brief: Brief, pool: Executor, work: Callable[[Brief], Report]) -> Report:
    running = pool.submit(work, brief)
    try:
        return running.result(brief.deadline.left)
    except (ChatError, ToolError) as error:
        why = str(error)
    except OperationalError:
        raise
    except Exception as error:
        if running.done():
            log.exception("The specialist %s failed.", brief.name)
            why = f"{brief.name} failed ({describe_error(error)})."
        else:
            brief.deadline.stop.set()
            running.cancel()
            why = f"{brief.name} had no result within {brief.config.specialist_seconds:g} s."
        brief.parent.error = why
    return Report(status="failed", why=why, say=["failed"])


def supervise(brief: Brief, pool: Executor, work: Callable[[Brief], Report] = _by_kind) -> Route:
    tried: list[tuple[str, Report]] = []
    for own in _in_line(brief):
        report = _report(own, pool, work)
        tried.append((own.name, report))
        if report.served or report.summary or not brief.deadline.left:
            break
    brief.parent.output = {"reports": {name: report.status for name, report in tried}}
    return conclude(brief.turn, brief.route, tried, text.phrase(brief.message))
