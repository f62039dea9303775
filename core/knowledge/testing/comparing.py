"""The questions with their last results, beside those of the run before."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal

from core.accounts.access import Actor, Right
from core.clients.basis import read_basis
from core.clients.registry import find_client
from core.knowledge.testing.grading import VERDICTS, Graded, Verdict
from core.knowledge.testing.questions import Question, load_questions
from core.knowledge.testing.runs import Run, load_results, load_runs
from core.services import Services


@dataclass(frozen=True)
class Line:
    question: Question
    result: Graded | None
    """None for a question that was added, or whose expectation changed, since the last run."""
    before: Graded | None

    @property
    def change(self) -> Literal["better", "worse"] | None:
        if not (self.result and self.before) or self.result.verdict == self.before.verdict:
            return None
        rose = VERDICTS.index(self.result.verdict) < VERDICTS.index(self.before.verdict)
        return "better" if rose else "worse"

    def as_json(self) -> dict[str, Any]:
        asked = self.question
        return {
            "question": asked.text,
            "previous": asked.previous,
            "pages": asked.pages,
            "musts": asked.musts,
            **(self.result.model_dump() if self.result else {"verdict": None}),
            "was": self.before and self.before.verdict,
            "change": self.change,
        }


@dataclass(frozen=True)
class Standing:
    lines: list[Line]
    last: Run | None
    previous: Run | None
    outdated_by: list[str]
    """Which of knowledge, config and intents have changed since the last run began."""

    @property
    def counts(self) -> dict[Verdict, int]:
        found = Counter(one.result.verdict for one in self.lines if one.result)
        return {verdict: found[verdict] for verdict in VERDICTS}

    def gain(self, verdict: Verdict) -> int:
        """Among the questions that both runs asked."""
        both = [(one.result, one.before) for one in self.lines if one.result and one.before]
        return sum((now.verdict == verdict) - (was.verdict == verdict) for now, was in both)

    @property
    def changes(self) -> dict[str, int]:
        found = Counter(one.change for one in self.lines)
        return {"better": found["better"], "worse": found["worse"]}

    def as_json(self) -> dict[str, Any]:
        return {
            "questions": len(self.lines),
            **{str(verdict): count for verdict, count in self.counts.items()},
            **self.changes,
            "with_model": bool(self.last and self.last.with_model),
            "results": [one.as_json() for one in self.lines],
        }


def read_standing(services: Services, actor: Actor, slug: str) -> Standing:
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        questions = load_questions(db, client)
        finished: list[Run | None] = [run for run in load_runs(db, client) if run.status == "done"]
        last, previous, *_ = [*finished, None, None]
        now, then = (dict(load_results(db, run)) if run else {} for run in (last, previous))
    lines = [Line(one, now.get(one), then.get(one)) for one in questions]
    outdated_by = read_basis(services, actor, slug).changed_since(last.basis) if last else []
    return Standing(lines, last, previous, outdated_by)
