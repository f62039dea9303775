"""Playing a client's test questions through the real graph, each as a new visitor's."""

from core.accounts.access import SYSTEM
from core.conversations.work import Setting
from core.errors import SignalboxError
from core.knowledge.keeping import client_index
from core.knowledge.testing import runs
from core.knowledge.testing.grading import grade
from core.knowledge.testing.pages import stored_pages
from core.knowledge.testing.questions import Question
from core.models.chat import ChatModel
from core.progress import Progress, unwatched
from graphs.desk import Desk
from graphs.routing.unstored import Dialogue, Played, blank_setting


def _ask(desk: Desk, setting: Setting, chat: ChatModel | None, question: Question) -> Played:
    dialogue = Dialogue(desk, setting, chat)
    if question.previous:
        dialogue.say(question.previous)
    return dialogue.say(question.text)


def _play(desk: Desk, pending: runs.Pending, progress: Progress) -> None:
    services, run = desk.services, pending.run
    setting = blank_setting(desk, SYSTEM, pending.slug)
    pages, chat = stored_pages(services, setting.client), desk.chat if run.with_model else None
    for done, (place, question) in enumerate(pending.questions.items(), run.done + 1):
        if services.closing.is_set():
            runs.hand_over(services, run)
            return
        turn = _ask(desk, setting, chat, question)
        if turn.result.degraded:
            # A busy moment says nothing about the knowledge.
            turn = _ask(desk, setting, chat, question)
        entries = client_index(services, setting.client).entries
        graded = grade(question, turn.result, turn.told, pages, entries)
        if not runs.store_result(services, run, place, graded):
            return
        progress(done, run.total)
    runs.finish_run(services, run)


def play_run(desk: Desk, run_id: str, progress: Progress = unwatched) -> None:
    """The questions that have no result yet. A failure with a known cause ends the run."""
    if pending := runs.pending_of(desk.services, run_id):
        try:
            _play(desk, pending, progress)
        except SignalboxError as error:
            runs.fail_run(desk.services, pending.run, str(error))
