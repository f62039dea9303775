"""The format of a suite, and whether a turn meets what it expects."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from core import limits, yaml_files
from core.config.field_types import Line, Name
from core.conversations.records import Result
from core.errors import InvalidError
from core.routing.facts import Action
from core.text import caseless

MOST_TURNS = 50


def _one_or_more(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _in_any_case(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


Texts = Annotated[list[Line], BeforeValidator(_one_or_more), Field(max_length=20)]


class Step(BaseModel, extra="forbid"):
    say: Line
    action: Annotated[Action | None, BeforeValidator(_in_any_case)] = None
    specialist: Name | None = None
    intent: Name | None = None
    language: Name | None = None
    cites: Texts = []
    says: Texts = []
    never_says: Texts = []
    lead: dict[Name, Line] = {}

    def faults(self, result: Result, reply: str, lead: Mapping[str, str]) -> Iterator[str]:
        for field in ("action", "specialist", "intent", "language"):
            if (wanted := getattr(self, field)) and wanted != getattr(result, field):
                yield f"the {field} is {getattr(result, field) or 'none'}, not {wanted}"
        cited = {name for one in result.citations for name in (one.id, one.title)}
        yield from (f"it does not cite {one}" for one in self.cites if one not in cited)
        said = caseless(reply)
        yield from (f"it does not say “{one}”" for one in self.says if caseless(one) not in said)
        yield from (f"it says “{one}”" for one in self.never_says if caseless(one) in said)
        for field, wanted in self.lead.items():
            if lead.get(field) != wanted:
                yield f"the lead's {field} is {lead.get(field, 'missing')}, not {wanted}"


class Case(BaseModel, extra="forbid"):
    name: Name
    needs_model: bool = False
    known_failure: bool = False
    turns: list[Step] = Field(min_length=1, max_length=MOST_TURNS)


def _case(number: int, raw: Any) -> Case:
    try:
        case = Case.model_validate(raw)
    except ValidationError as error:
        first = error.errors()[0]
        place = [f"turn {at + 1}" if isinstance(at, int) else at for at in first["loc"][:3]]
        where = ", ".join([f"Conversation {number}", *(at for at in place if at != "turns")])
        known = ", ".join((Step if len(place) > 1 else Case).model_fields)
        cause = f"Not a field. Use {known}" if first["type"] == "extra_forbidden" else first["msg"]
        raise InvalidError(f"{where}: {cause}.") from None
    if not any(step.model_dump(exclude_defaults=True, exclude={"say"}) for step in case.turns):
        raise InvalidError(f"Conversation {number} expects nothing, so it could never fail.")
    return case


def read_suite(source: str) -> list[Case]:
    if source.strip():
        limits.check_text(source, "The suite", limits.SUITE_CHARS)
    try:
        yaml_files.check_size("The suite", source, yaml.BaseLoader)
        # Everything is read as text, so that a visitor's "no" or "1024" needs no quotes.
        raw = yaml.load(source, yaml.BaseLoader) or []
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" on line {mark.line + 1}" if mark else ""
        raise InvalidError(
            f"The suite is not valid YAML{where}. Check the indentation, look for tabs, "
            "and put quotes around a text with a colon."
        ) from None
    if not isinstance(raw, list):
        raise InvalidError("A suite is a list of conversations, each starting with “- name:”.")
    return [_case(number, one) for number, one in enumerate(raw, 1)]


def write_cases(cases: Sequence[Case]) -> str:
    plain = [case.model_dump(exclude_defaults=True) for case in cases]
    return yaml.safe_dump(plain, allow_unicode=True, sort_keys=False, width=100)


def without_cases(source: str, unwanted: Sequence[Case]) -> str:
    """Their lines are cut out if that works, to keep the comments."""
    cases, lines = read_suite(source), source.splitlines(keepends=True)
    if not (kept := [case for case in cases if case not in unwanted]):
        return ""
    listed = yaml.compose(source, yaml.BaseLoader)
    assert listed
    starts = [node.start_mark.line for node in listed.value]
    spans = zip(cases, starts, [*starts[1:], len(lines)], strict=True)
    cut = {n for case, start, end in spans if case in unwanted for n in range(start, end)}
    rest = "".join(line for n, line in enumerate(lines) if n not in cut)
    with suppress(InvalidError):
        if read_suite(rest) == kept:
            return rest
    return write_cases(kept)
