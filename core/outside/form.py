"""An action's arguments as fields to type in, and back again with their types."""

import json
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal

from core.errors import InvalidError
from core.outside.records import Action, Arguments
from core.outside.schemas import Schema, flattened, violations
from core.outside.values import parse_json, path_in_words, problem_in, same

Kind = Literal["text", "whole number", "number", "choice", "JSON"]

MAX_FIELDS = 40
NOT_GIVEN = "(not given)"
_ONE_LINE_CHARS = 60
_BY_SCHEMA: dict[str, Kind] = {"string": "text", "integer": "whole number", "number": "number"}
_BY_VALUE: dict[type, Kind] = {str: "text", int: "whole number", float: "number"}
# What a browser would drop, hide or reorder. A text that holds any is shown as JSON, with escapes.
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ufeff]")
_WHOLE = re.compile(r"[+-]?[0-9]{1,1000}")
_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")


class _Absent:
    """Stands for an argument that the schema offers and the agent did not give."""


def as_json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    if len(text) > _ONE_LINE_CHARS:
        text = json.dumps(value, ensure_ascii=False, indent=2)
    return _UNSEEN.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _with_plain_breaks(text: str) -> str:
    """A text box knows only \\n. If every break is \\r\\n, they can be put back afterwards."""
    return text.replace("\r\n", "\n") if text.count("\n") == text.count("\r\n") else text


@dataclass(frozen=True)
class Field:
    path: tuple[str, ...]
    """Empty for the one field that holds all the arguments."""
    kind: Kind
    value: Any
    choices: dict[str, Any] | None = None
    nullable: bool = False
    hint: str = ""

    @property
    def name(self) -> str:
        return " › ".join(self.path) if self.path else "Arguments"

    @property
    def given(self) -> bool:
        return self.value is not _Absent

    @property
    def shown(self) -> str:
        """What the field holds at first."""
        if self.choices:
            return next(label for label, one in self.choices.items() if one is self.value)
        if not self.given or (self.value is None and self.kind != "JSON"):
            return ""
        return _with_plain_breaks(self.value) if self.kind == "text" else as_json(self.value)

    @property
    def long(self) -> bool:
        return not self.choices and ("\n" in self.shown or len(self.shown) > _ONE_LINE_CHARS)

    def read(self, typed: str) -> Any:
        if typed == self.shown:
            return self.value
        if self.choices:
            return self.choices[typed]
        if self.nullable and not (typed if self.kind == "text" else typed.strip()):
            return None
        if self.kind == "text":
            had_returns = isinstance(self.value, str) and "\r\n" in self.value
            return typed.replace("\n", "\r\n") if had_returns else typed
        if self.kind == "JSON":
            return self._read_json(typed)
        typed = typed.strip()
        if _WHOLE.fullmatch(typed) and (self.kind == "whole number" or type(self.value) is int):
            return int(typed)
        if self.kind == "whole number":
            raise InvalidError(
                "Enter a whole number, such as 12. To change the type, edit as JSON."
            )
        if not _NUMBER.fullmatch(typed):
            raise InvalidError("Enter a number, such as 12.5, with a point and no commas.")
        return float(typed)

    def _read_json(self, typed: str) -> Any:
        try:
            value = parse_json(typed)
        except InvalidError as error:
            raise InvalidError(f'{error} Text goes in "double quotes".') from None
        for kind, words in ((list, "a list, in [ ]"), (dict, "an object, in { }")):
            if isinstance(self.value, kind) and not isinstance(value, kind):
                raise InvalidError(f"This must stay {words}.")
        if isinstance(self.value, str) and not isinstance(value, str):
            raise InvalidError('This must stay text, in "double quotes".')
        return value


def _choices(value: Any, offered: list[Any]) -> dict[str, Any]:
    """By label. The present value is always one of them, even if the schema rules it out."""
    if value is _Absent:
        return {NOT_GIVEN: value} | {as_json(one): one for one in offered}
    options = [value if same(one, value) else one for one in offered] + [value]
    plain = all(isinstance(one, str) and one.isprintable() and one.strip() for one in options)
    return {one if plain else as_json(one): one for one in options}


def _field(path: tuple[str, ...], value: Any, schema: Schema) -> Field:
    declared, nullable = str(schema.get("type")), bool(schema.get("nullable"))
    hint = str(schema.get("description", ""))
    offered = schema.get("enum")
    if not isinstance(offered, list) and (isinstance(value, bool) or declared == "boolean"):
        offered = [True, False]
    if isinstance(offered, list):
        choices = _choices(value, [*offered, None] if nullable else offered)
        return Field(path, "choice", value, choices, hint=hint)
    kind, wanted = _BY_VALUE.get(type(value)), _BY_SCHEMA.get(declared)
    if value is None or value is _Absent or (kind and "text" not in {kind, wanted}):
        kind = wanted or kind
    elif wanted and wanted != kind:
        kind = None
    if isinstance(value, str) and _UNSEEN.search(_with_plain_breaks(value)):
        kind = None
    return Field(path, kind or "JSON", value, nullable=nullable, hint=hint)


def _fields(
    path: tuple[str, ...], args: Arguments, schema: Schema, root: Schema
) -> Iterator[Field]:
    described = schema.get("properties")
    described = described if isinstance(described, dict) else {}
    for key, value in (args | {key: _Absent for key in described if key not in args}).items():
        own = flattened(described.get(key), root)
        if isinstance(value, dict) and value:
            yield from _fields((*path, key), value, own, root)
        else:
            yield _field((*path, key), value, own)


def whole_field(args: Arguments) -> list[Field]:
    return [Field((), "JSON", args)]


def fields_of(action: Action, args: Arguments | None = None) -> list[Field]:
    """One for each argument, and for each part of a nested object."""
    root, args = action.args_schema or {}, action.args if args is None else args
    fields = list(_fields((), args, flattened(root, root), root))
    return fields if len(fields) <= MAX_FIELDS else whole_field(args)


@dataclass(frozen=True)
class Filled:
    args: Arguments
    changed: bool
    readable: bool
    """False if something typed could not be read, and so is missing from `args`."""
    problems: dict[int | None, str]
    """By the field's place, or None for one that belongs to no field."""


def _put(args: Arguments, path: tuple[str, ...], value: Any) -> Arguments:
    if not path:
        return dict(value)
    holder = args
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return args


def fill(action: Action, start: Arguments, fields: Sequence[Field], typed: Sequence[str]) -> Filled:
    """`fields` were made from `start`. What was not touched stays as it is there."""
    args = deepcopy(start)
    problems: dict[int | None, str] = {}
    for place, (field, text) in enumerate(zip(fields, typed, strict=True)):
        if text == field.shown:
            continue
        try:
            value = field.read(text)
        except InvalidError as error:
            problems[place] = str(error)
            continue
        if found := problem_in(value):
            problems[place] = found[1]
        else:
            args = _put(args, field.path, value)
    readable = not problems
    changed = not readable or not same(args, action.args)
    for path, why in violations(action.args_schema, args).items() if changed else ():
        owners = (n for n, field in enumerate(fields) if path[: len(field.path)] == field.path)
        owner = next(owners, None)
        inside = path if owner is None else path[len(fields[owner].path) :]
        problems.setdefault(owner, f"{path_in_words(inside)}: {why}" if inside else why)
    return Filled(args, changed, readable, problems)
