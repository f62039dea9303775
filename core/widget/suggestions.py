"""What a visitor can say next with one click."""

from itertools import islice

from pydantic import BaseModel

from core.config.schema import Config
from core.conversations.intake import latest_conversation
from core.conversations.records import Result
from core.languages import languages
from core.routing.facts import Memory
from core.services import Services
from core.widget.answerable import RELATED, Answerer
from core.widget.threads import recent_rows
from core.widget.visitors import Visitor

_OFFERS = {"demo_answer", "handoff_answer", "resume_answer"}
_YES_OR_NO = ("solved", "confirm")


class Suggestions(BaseModel):
    answers: list[str] = []
    """To what the assistant has just asked."""
    questions: list[str] = []
    """That the knowledge base answers."""


def _answers(memory: Memory, config: Config, language: str) -> list[str]:
    words, task = languages()[language].widget, memory.task
    if memory.expecting in _OFFERS or memory.offered:
        return [words["accept"], words["decline"]]
    if memory.options:
        labels = (config.label(option, language) for option in memory.options)
        return [label[:1].upper() + label[1:] for label in labels]
    if task and task.awaiting.startswith(_YES_OR_NO):
        return [words["agree"], words["disagree"]]
    return [words["decline"]] if task and task.optional else []


def suggest(services: Services, visitor: Visitor) -> Suggestions:
    """Nothing while a person is involved, and no new question while the assistant's is open."""
    with services.db.read() as db:
        client, resolved = visitor.setting(services, db)
        conversation, rows = latest_conversation(db, client, visitor.ref), recent_rows(db, visitor)
    if not conversation or conversation.held_by or conversation.review_id:
        return Suggestions()
    config, memory = resolved.config, conversation.memory
    language = memory.language if memory.language in config.languages else config.languages[0]
    asked = [row for row in rows if row.role == "visitor"]
    results = [Result.model_validate(row.result or {}) for row in asked]
    # A reply that names its own choices, such as times, products or a person, knows best.
    stands = results and (memory.task or asked[-1].reply_id == rows[-1].id)
    choices = results[-1].choices if stands else []
    answers = choices or _answers(memory, config, language)
    if answers or memory.task or memory.expecting or not config.widget.follow_ups:
        return Suggestions(answers=answers)

    answerer = Answerer(services, client, resolved)
    cited = [one for result in results if not result.unanswered for one in result.citations[:1]]
    entries = answerer.index.entries
    known = [row.text for row in asked] + [entries[c.id].answer for c in cited if c.id in entries]
    near = answerer.nearest(cited[-1].title, RELATED) if cited else []
    questions = answerer.questions([*near, *answerer.first_entries()], language, memory, known)
    return Suggestions(questions=list(islice(questions, config.widget.follow_ups)))
