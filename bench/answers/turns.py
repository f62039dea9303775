"""Each question is a conversation of its own, under default settings."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from bench.answers import centres
from bench.answers.centres import Question
from bench.loopback import serving
from bench.scratch import scratch_desk
from core import ids
from core.accounts.access import SYSTEM
from core.agents.grounding import NO_ANSWER
from core.clients.templates import create_client
from core.conversations.intake import Incoming
from core.conversations.records import Turn
from core.knowledge.importing import import_files
from graphs.desk import Desk
from graphs.routing.chat import send_message

TEMPLATES = ("blank", "saas")
_REPLY_CHARS = 1_500


@dataclass(frozen=True)
class Run:
    root: Path
    tuning: bool = False
    show: bool = False

    @property
    def split(self) -> str:
        return "val" if self.tuning else "test"

    def questions(self, centre: str) -> list[Question]:
        own = centres.HERE / "questions" / f"{centre}.csv"
        return centres.read_questions(own if self.tuning else self.root / centre / "questions.csv")


@dataclass(frozen=True)
class Scored:
    question: Question
    turn: Turn

    @property
    def answers(self) -> bool:
        return self.turn.action in {"answer", "propose_demo"} and bool(self.turn.citations)

    @property
    def cites_it(self) -> list[bool]:
        return [one.source in self.question.pages for one in self.turn.citations]

    @property
    def right(self) -> bool:
        """Where the set has no `must`, an answer from the labelled page."""
        if not self.question.musts:
            return self.answers and self.cites_it[0]
        reply = self.turn.reply or ""
        return len(reply) <= _REPLY_CHARS and self.question.is_answered_by(reply)

    @property
    def helped(self) -> bool:
        suggested = self.turn.action == "suggest" and any(self.cites_it)
        return self.right or suggested or (self.answers and self.cites_it[0])

    @property
    def wrong(self) -> bool:
        return self.answers and not self.cites_it[0]


def stocked(desk: Desk, template: str, folder: Path) -> str:
    """The slug of a new client that has the folder's pages."""
    slug = f"{template}-{folder.parent.name}-{folder.name}".lower().replace("_", "-")
    create_client(desk.services, SYSTEM, slug, template, samples=False)
    import_files(desk.services, SYSTEM, slug, [folder], base_url="https://docs.example.com/")
    return slug


def ask(desk: Desk, slug: str, question: Question) -> Turn:
    conversation = ids.new_id()
    for message in question.earlier:
        send_message(desk, SYSTEM, slug, Incoming(conversation, message))
    return send_message(desk, SYSTEM, slug, Incoming(conversation, question.text))


def _scored(run: Run, template: str, folder: Path, asked: Sequence[Question]) -> Iterator[Scored]:
    with scratch_desk() as desk:
        slug = stocked(desk, template, folder)
        for question in asked:
            yield (one := Scored(question, turn := ask(desk, slug, question)))
            if run.show and (one.wrong or (question.pages and not one.helped)):
                said = " > ".join([*question.earlier[-1:], question.text[:100]])
                print(f"  {said!r}: {turn.action} by {turn.agent}. {turn.reason}")


def _report(name: str, scored: Sequence[Scored]) -> None:
    known = [one for one in scored if one.question.pages]
    unknown = [one.turn.upshot for one in scored if not one.question.pages]
    print(
        f"{name}: right {mean(one.right for one in known):.1%} "
        f"({mean(one.right and one.answers for one in known):.1%} as an answer), "
        f"helped {mean(one.helped for one in known):.1%}, "
        f"wrong {mean(one.wrong for one in scored):.1%}. Of {len(unknown)} unanswerable, "
        f"{unknown.count('no_answer')} got “I do not know”, {unknown.count('refuse')} a refusal "
        f"and {unknown.count('suggest')} suggestions."
    )


def _centre(run: Run, name: str, asked: Sequence[Question]) -> None:
    for template in TEMPLATES:
        _report(
            f"{name}, {template}", list(_scored(run, template, run.root / name / "docs", asked))
        )


def pretix(run: Run) -> None:
    _centre(run, "pretix", run.questions("pretix"))


def alwaysdata_fr(run: Run) -> None:
    _centre(run, "alwaysdata_fr", run.questions("alwaysdata_fr"))


def techqa(run: Run) -> None:
    _centre(run, "techqa", centres.read_questions(run.root / "techqa/questions.csv", run.split))


def mtrag(run: Run) -> None:
    for template in TEMPLATES:
        scored: list[Scored] = []
        for domain in centres.MTRAG_DOMAINS:
            asked = list(centres.read_mtrag(run.root / "mtrag", domain, run.split))
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch, "mtrag", domain)
                centres.write_mtrag_pages(run.root / "mtrag", domain, folder)
                scored += _scored(run, template, folder, asked)
        _report(f"mtrag, {template}", scored)
        for name, follows in (("first questions", False), ("follow-ups", True)):
            its = [s for s in scored if s.question.pages and bool(s.question.earlier) == follows]
            print(f"  {len(its)} {name}: helped {mean(one.helped for one in its):.1%}")


def prompt(run: Run) -> None:
    """A server on loopback stands in for the chat model. It keeps each prompt, and declines."""
    asked = [one for one in run.questions("pretix") if one.pages]
    sent: list[list[dict[str, str]]] = []

    def decline(_: str, body: bytes) -> tuple[str, bytes]:
        sent.append(json.loads(body)["messages"])
        chunk = {"choices": [{"delta": {"content": NO_ANSWER}, "finish_reason": "stop"}]}
        return "text/event-stream", f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode()

    for template in TEMPLATES:
        with serving(decline) as url, scratch_desk(openai_base_url=url, model="declines") as desk:
            slug, held = stocked(desk, template, run.root / "pretix/docs"), []
            for question in asked:
                sent.clear()
                ask(desk, slug, question)
                own = [one[0]["content"] for one in sent if one[-1]["content"] == question.text]
                held.append(any(map(question.is_answered_by, own)))
        print(
            f"pretix, {template}, with a chat model: the prompt holds a must for {mean(held):.1%}"
        )
