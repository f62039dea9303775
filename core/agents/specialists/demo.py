"""Collects a way to reach the visitor. The lead is recorded as soon as there is an address."""

from core.agents.brief import Brief
from core.agents.state import Report, Task
from core.agents.toolbox import Toolbox
from core.visitors.reading import read_detail


def _ask_for_the_address(brief: Brief) -> Report:
    again = bool(brief.task) and not brief.resumes and brief.route.demo != "requested"
    reading = brief.turn.reading
    missed = again and not (reading.opens_with_yes or reading.asks)
    asking = "email_why" if again and reading.asks else "demo_ask_email"
    return Report(
        status="needs_input",
        why="It holds no valid email address." if missed else "",
        say=[] if brief.route.fixed else ["email_again" if missed else asking],
        task=Task(specialist=brief.name, awaiting="email"),
        clarifies=missed,
        stalled=again,
    )


def work(brief: Brief) -> Report:
    turn, task = brief.turn, brief.task
    if "email" not in turn.facts:
        return _ask_for_the_address(brief)

    awaited = task.awaiting if task and task.optional else None
    new_address = not awaited or "email" in turn.reading.facts
    details = {}
    if awaited and not new_address:
        if turn.reading.cue in {"no", "thanks"} or turn.analysis.interest.refuses:
            return Report(status="done", why="The rest is left out.", say=["demo_done"])
        if awaited not in turn.facts and not turn.reading.cue:
            details = read_detail(awaited, brief.message, brief.config)
    lead = Toolbox(brief).record_lead(details)

    say = ["demo_noted"] if new_address and not brief.route.fixed else []
    missing = next((one for one in brief.config.demo.details if one not in lead), None)
    if missing is None:
        closing = ["demo_done"] if awaited else []
        return Report(status="done", why="The lead is recorded.", say=say + closing, lead=lead)
    stalled = missing == awaited and not (new_address or brief.resumes)
    return Report(
        status="needs_input",
        why=f"It holds no valid {missing}." if stalled else "The lead is recorded.",
        say=[*say, *(["detail_again"] if stalled else []), f"ask_{missing}"],
        task=Task(specialist=brief.name, awaiting=missing, slots=lead, optional=True),
        lead=lead,
        stalled=stalled,
    )
