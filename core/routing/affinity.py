"""Who keeps the conversation while a task waits for the visitor."""

from core.agents.state import Task
from core.routing.facts import Route
from core.routing.view import View

# A name or an error message resembles some intent, so a statement must be this clearly another's.
_CLEARLY = 0.9


def to_specialist(turn: View, name: str, reason: str) -> Route:
    """With its task, if it has one under way or was interrupted in one."""
    task = next((t for t in (turn.task, turn.interrupted) if t and t.specialist == name), None)
    return Route(action="answer", agent=turn.kind(name), specialist=name, reason=reason, task=task)


def _continuing(turn: View, task: Task, reason: str) -> Route:
    return to_specialist(turn, task.specialist, reason).model_copy(update={"continues": task})


def _changes_topic(turn: View, task: Task) -> bool:
    reading, best = turn.reading, turn.analysis.classification.best
    if reading.cue:
        return reading.cue == "bye"
    if task.awaiting == "email" and reading.mentions_email and not turn.passages:
        return False
    elsewhere = turn.sure and not turn.follows and turn.specialist != task.specialist
    if elsewhere and (reading.asks or turn.handler in {"handoff", "cancel"}):
        return True
    clearly = elsewhere and best is not None and best.confidence >= _CLEARLY
    if turn.kind(task.specialist) == "support":
        # Support answers an aside itself, but only from a sure passage and while it gathers facts.
        its_own = turn.passages and not task.optional
        if reading.asks and turn.analysis.retrieval.on_topic and turn.suggestions and not its_own:
            return True
        # Whatever describes a problem is about some feature, too.
        return clearly and turn.handler == "demo"
    if task.awaiting in {"name", "company"} and not task.draft:
        return reading.asks or (clearly and turn.handler == "support")
    if task.draft:
        # An odd remark on an order resembles some passage, too.
        return (bool(turn.passages) and reading.asks) or (clearly and turn.handler != "refuse")
    other_business = bool(turn.passages) or (elsewhere and turn.handler == "support")
    return other_business or (clearly and turn.handler != "refuse" and not reading.facts)


def continued_task(turn: View) -> Route | None:
    """None if no task waits, or the visitor has changed the topic."""
    cue = turn.reading.cue
    if (task := turn.task) and not _changes_topic(turn, task):
        reason = f"The message answers a question from {task.specialist}."
        return _continuing(turn, task, reason)
    if parked := turn.interrupted:
        asked = turn.memory.expecting == "resume_answer"
        gives_it = cue == "contact" and parked.awaiting == "email"
        if cue == "resume" or gives_it or (asked and cue == "yes"):
            reason = "The visitor picks up the interrupted task."
            return _continuing(turn, parked, reason)
    return None


def interrupted_task(turn: View, route: Route) -> Task | None:
    """The one to keep for later, once this turn has gone elsewhere."""
    turned_down = turn.memory.expecting == "resume_answer" and turn.reading.cue == "no"
    if turned_down or (turn.sure and turn.handler == "cancel"):
        return None
    for task in (turn.task, turn.interrupted):
        if task and not task.optional and task.specialist != route.specialist:
            declined = route.demo == "declined" and turn.kind(task.specialist) == "demo"
            return None if declined else task
    return None
