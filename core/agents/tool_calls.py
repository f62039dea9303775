"""The toolbox as a chat model sees it: schemas out, text back, and effects gathered in a report."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import json_repair

from core import limits, text
from core.agents.answering import passage_sources
from core.agents.brief import Brief
from core.agents.grounding import Source
from core.agents.specialists.calculate import spelled_out
from core.agents.specialists.search import cited_venues, listing, noted
from core.agents.state import Report
from core.agents.toolbox import Toolbox, ToolError, usable
from core.config.agents import HUMAN, Specialist
from core.config.schema import Config
from core.models.chat import ToolCall
from core.tools.calculator import CalculationError

ASK_PERSON = "ask_person"
_NOTHING = "Nothing was found."


@dataclass(frozen=True)
class _Tool:
    description: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


_TOOLS = {
    "search_knowledge": _Tool("Search the company's own documents.", ("query",)),
    "search_sources": _Tool("Search the web.", ("query",)),
    "search_venues": _Tool("Find venues by kind, area, price and features.", ("query",)),
    "calculate": _Tool("Work out an expression or convert units, exactly.", ("expression",)),
    "run_code": _Tool("Run Python in a sandbox, and get what it prints.", ("code",)),
    "record_lead": _Tool(
        "Record a request for a demo, once the visitor has given an email address.",
        (),
        ("name", "company", "phone", "team_size"),
    ),
    ASK_PERSON: _Tool("Hand over to a colleague when you cannot help.", ("summary",)),
}


def offered(config: Config, specialist: Specialist) -> list[str]:
    return [*usable(config, specialist), *[ASK_PERSON] * (HUMAN in specialist.hands_to)]


def schemas(config: Config, specialist: Specialist) -> list[dict[str, Any]]:
    def schema(name: str, tool: _Tool) -> dict[str, Any]:
        properties = {one: {"type": "string"} for one in tool.required + tool.optional}
        parameters = {"type": "object", "properties": properties, "required": tool.required}
        return {"name": name, "description": tool.description, "parameters": parameters}

    names = offered(config, specialist)
    return [{"type": "function", "function": schema(name, _TOOLS[name])} for name in names]


class Calls:
    def __init__(self, brief: Brief) -> None:
        self._brief, self._tools = brief, Toolbox(brief)
        self.report = Report(status="done", why="", notes=brief.turn.memory.notes.model_copy())
        self.sources: list[Source] = []
        """All that the tools have found."""
        self.quotable = ""
        """The last result, if a visitor can read it as it is and it is no passage."""

    def answer(self, call: ToolCall) -> str:
        """A mistake goes back to the model as text, so that it can try something else."""
        if call.name not in offered(self._brief.config, self._brief.specialist):
            return "Error: there is no such tool."
        tool, given = _TOOLS[call.name], json_repair.loads(call.arguments or "{}")
        given = {k: v for k, v in given.items() if v} if isinstance(given, dict) else {}
        if lacking := [name for name in tool.required if name not in given]:
            return f"Error: give {lacking[0]}."
        arguments = {
            name: limits.UNSTORABLE.sub("", str(given[name]))[: limits.MESSAGE_CHARS]
            for name in given.keys() & {*tool.required, *tool.optional}
        }
        use: Callable[..., list[Source]] = getattr(self, f"_{call.name}")
        try:
            found = use(**arguments)
        except ToolError as error:
            return f"Error: {error}"
        except CalculationError as error:
            return f"Error: {error.kind}."
        self.sources += found
        return "\n\n".join(one.text for one in found if one.given) or _NOTHING

    def _search_knowledge(self, query: str) -> list[Source]:
        hits = self._tools.search_knowledge(query)
        self.report.passages = hits or self.report.passages
        self.report.unanswered = not self.report.passages
        self.quotable = "" if hits else self.quotable
        return passage_sources(self._brief, hits)

    def _search_sources(self, query: str) -> list[Source]:
        if excerpts := self._tools.search_sources(query):
            self.report.citations, self.report.sourced = [one.cited for one in excerpts], True
            self.quotable = excerpts[0].text
        return [Source(str(one), one.cited) for one in excerpts]

    def _search_venues(self, query: str) -> list[Source]:
        found = self._tools.search_venues(query)
        assert self.report.notes
        self.report.notes = noted(self.report.notes, found)
        self.report.citations = cited_venues(found)
        self.report.sourced, self.quotable = False, listing(self._brief.voice, found)
        return [Source(self.quotable)]

    def _calculate(self, expression: str) -> list[Source]:
        result = self._tools.calculate(expression, "en")
        assert self.report.notes
        self.report.notes.value = result.value
        self.report.sourced, self.quotable = False, spelled_out(result)
        return [Source(self.quotable, kind="computed")]

    def _run_code(self, code: str) -> list[Source]:
        ran = self._tools.run_code(code)
        printed = f"Error: {ran.error}" if ran.error else ran.output or "It printed nothing."
        return [Source(printed, kind="computed")]

    def _record_lead(self, **details: str) -> list[Source]:
        """Only what the visitor wrote is kept."""
        earlier = (one["content"] for one in self._brief.history() if one["role"] == "user")
        said = text.phrase(" ".join([*earlier, self._brief.message]))
        written = {k: v[: limits.NAME_CHARS] for k, v in details.items() if text.phrase(v) in said}
        self.report.lead = self._tools.record_lead(written)
        # What the demo specialist would say now, the model may say too.
        say, email = self._brief.voice.say, self.report.lead["email"]
        return [
            Source(f"Recorded: {', '.join(self.report.lead.values())}.", kind="done"),
            Source(f"{say('demo_noted', email=email)} {say('demo_done')}", given=False),
        ]

    def _ask_person(self, summary: str) -> list[Source]:
        self.report.status, self.report.summary = "hand_back", summary
        self.report.why = "The chat model asks for a person."
        return []
