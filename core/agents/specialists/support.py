"""Tries the knowledge base on a problem, gathers the facts, and hands over with a summary."""

from core import text
from core.agents.brief import Brief
from core.agents.specialists.knowledge import answer_from
from core.agents.state import Report, Task
from core.languages import cues
from core.routing.endings import no_answer
from core.visitors.reading import says

# Whoever has written this much has described the problem.
_DESCRIBED_WORDS = 20
_SHORT_WORDS = 5
_SLOT_CHARS = 1_000
_TITLES = {"problem": "Problem", "details": "Details", "email": "Email", "tried": "Did not help"}


def _gathered(brief: Brief, task: Task | None) -> dict[str, str]:
    reading, message = brief.turn.reading, brief.message
    slots = dict(task.slots) if task else {"problem": message}
    if email := brief.turn.facts.get("email"):
        slots["email"] = email
    if task and not reading.cue and text.phrase(message) != text.phrase(slots["problem"]):
        only_says_no = task.awaiting == "solved" and len(text.words(message)) <= _SHORT_WORDS
        if not (
            only_says_no or (task.awaiting == "email" and "@" in message and len(message) < 40)
        ):
            slots["details"] = f"{slots.get('details', '')} {message}".strip()
    if task and not brief.resumes and (reading.cue == "no" or brief.turn.analysis.interest.refuses):
        slots.setdefault(task.awaiting, "")
    return {name: value[:_SLOT_CHARS] for name, value in slots.items() if name in _TITLES}


def _is_solved(brief: Brief, task: Task) -> bool:
    message, config, cue = brief.message, brief.config, brief.turn.reading.cue
    agrees = cue in {"yes", "thanks"} or cues().get(next(iter(text.words(message)), "")) == "yes"
    solved = (task.awaiting == "solved" and agrees) or says(message, config, "solved")
    return solved and not says(message, config, "unsolved")


def _reaches_a_person(brief: Brief) -> bool:
    """If not, nobody would read the facts."""
    return no_answer(brief.turn, brief.name, "", []).action == "escalate"


def _go_on(brief: Brief, task: Task | None) -> Report:
    turn = brief.turn
    slots = _gathered(brief, task)

    # One answer that did not help is enough: the next best would only keep the visitor waiting.
    passages = [] if turn.reading.cue or "tried" in slots else turn.to_read
    looked_up = answer_from(brief, passages)
    if looked_up.served:
        tried = (looked_up.passages or passages)[0]
        slots["tried"] = f"“{brief.index().entries[tried.id].question}”"
        waits = Task(specialist=brief.name, awaiting="solved", slots=slots, optional=True)
        changes = {"status": "needs_input", "say": ["ask_solved"], "task": waits}
        return looked_up.model_copy(update=changes)

    unanswered = task is None and looked_up.unanswered
    known = {*slots, *(["details"] if len(slots["problem"].split()) >= _DESCRIBED_WORDS else [])}
    missing = next((fact for fact in brief.config.support.facts if fact not in known), None)
    if missing is None or not _reaches_a_person(brief):
        facts = (f"{title}: {slots[name]}" for name, title in _TITLES.items() if slots.get(name))
        why = "Support has the facts, and no solution."
        return Report(status="hand_back", why=why, summary="\n".join(facts), unanswered=unanswered)
    stalled = task is not None and task.awaiting == missing and not brief.resumes
    return Report(
        status="needs_input",
        why=f"Support asks for the {missing}.",
        say=["email_again" if stalled and missing == "email" else f"support_ask_{missing}"],
        task=Task(specialist=brief.name, awaiting=missing, slots=slots),
        stalled=stalled,
        unanswered=unanswered,
    )


def _aside(brief: Brief, task: Task) -> Report:
    """A question in place of the fact that was asked for. The case stays as it is."""
    answered, again = answer_from(brief, brief.turn.passages), [f"support_ask_{task.awaiting}"]
    if answered.served:
        return answered.model_copy(update={"status": "needs_input", "say": again, "task": task})
    if task.awaiting == "details" and len(text.words(brief.message)) > _SHORT_WORDS:
        return _go_on(brief, task)
    say = ["email_why"] if task.awaiting == "email" else again
    return Report(status="needs_input", why="Support asks again.", say=say, task=task, stalled=True)


def work(brief: Brief) -> Report:
    turn, task = brief.turn, brief.task
    if task and _is_solved(brief, task):
        return Report(status="done", why="The problem is solved.", say=["solved"])
    answerable = turn.passages and turn.analysis.retrieval.on_topic
    if task and task.optional and turn.reading.asks and (answerable or not turn.follows):
        task = None  # A new question, in place of a word on the last answer.
    if task and not task.optional and turn.reading.asks and not brief.resumes:
        return _aside(brief, task)
    return _go_on(brief, task)
