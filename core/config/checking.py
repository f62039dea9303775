"""What is wrong with a proposed layer, told at the setting that it is about.

The schema decides whether a config can run. The rules here bind only what is being edited, so a
layer that was stored before a rule existed still loads.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Connection, select

from core.config import cascade, paths
from core.config.cascade import Layer, Scope
from core.config.paths import Path, Values
from core.config.schema import PLACEHOLDER, Config
from core.errors import InvalidError, describe_fields
from core.intents.tables import intent_examples

Problems = dict[Path, str]

# Each pair is the lower threshold and then the higher.
_ORDERED: list[tuple[Path, Path]] = [(("routing", "refuse_below"), ("routing", "clarify_below"))]
_BROKEN = re.compile(
    r"\{\{\s*\w+\s*\}\}|\{\s+\w+\s*\}|\{\w+\s+\}|\{\w+(?=[\s.,!?)\]]|$)(?![^{]*\})|\{client\b(?!\})"
    r"|(?<![{\w])client\}"
)
_NOT_A_NUMBER = "Not a valid number. Write it as in 2 or 0.5."
_NOT_WHOLE = "Use a whole number."
_PLAIN = {
    "greater_than_equal": "Too low. Use {ge:,.10g} or more.",
    "greater_than": "Too low. Use more than {gt:,.10g}.",
    "less_than_equal": "Too high. Use {le:,.10g} or less.",
    "less_than": "Too high. Use less than {lt:,.10g}.",
    "float_parsing": _NOT_A_NUMBER,
    "float_type": _NOT_A_NUMBER,
    "int_parsing": _NOT_WHOLE,
    "int_from_float": _NOT_WHOLE,
    "literal_error": "Choose {expected}.",
    "missing": "This has to be filled in.",
    "string_too_short": "This cannot be empty.",
    "string_too_long": "Too long. Use at most {max_length:,} characters.",
    "too_long": "Too many. Give at most {max_length:,}.",
}
_MOST_SUSPECTS = 30
_MOST_TOLD = 10


def describe(problems: Problems) -> str:
    told = [f"{paths.dotted(path)}: {said}" if path else said for path, said in problems.items()]
    more = [f"And {len(told) - _MOST_TOLD} more."] if len(told) > _MOST_TOLD else []
    return " ".join([*told[:_MOST_TOLD], *more])


def _plainly(error: Mapping[str, Any]) -> str:
    if wording := _PLAIN.get(error["type"]):
        return wording.format_map(error.get("ctx", {}))
    return describe_fields([{**error, "loc": ()}])


def _locate(error: Mapping[str, Any]) -> tuple[Path, str]:
    place, said = tuple(map(str, error["loc"])), _plainly(error)
    for size in range(1, len(place) + 1):
        if paths.field_at(place[:size]):
            inner = error["loc"][size:]
            line = f"Line {inner[0] + 1}: " if inner and isinstance(inner[0], int) else ""
            return place[:size], line + said
    # A rule about several settings may open its message with the one that it blames.
    named, colon, rest = said.partition(": ")
    if colon and named:
        with suppress(InvalidError):
            return paths.parse(named), rest
    return place[:2], said


def _invalid(layers: Sequence[Layer]) -> tuple[Config | None, Problems]:
    try:
        return cascade.validate(layers), {}
    except ValidationError as error:
        # Where a value may be of two types, the complaint about the other type says nothing.
        errors = sorted(error.errors(), key=lambda one: one["type"].endswith("_type"))
    problems: Problems = {}
    for path, said in map(_locate, errors):
        problems.setdefault(path, said)
    return None, problems


def _blame(layers: Sequence[Layer], before: Values, group: Path, said: str) -> Path:
    """The edit without which a problem of several settings goes away."""
    *weaker, top = layers
    suspects = [path for path in paths.differing(before, top.values) if paths.under(path, group)]
    for path in suspects[:_MOST_SUSPECTS]:
        undone = {key: value for key, value in top.values.items() if key != path}
        undone |= {path: before[path]} if path in before else {}
        if said not in _invalid([*weaker, replace(top, values=undone)])[1].values():
            return path
    return suspects[0] if suspects and group else group


def _placeholder_fault(path: Path, text: str) -> str | None:
    """A reply may show braces to a visitor, so there only a misspelt {client} is a fault."""
    strict = path[0] in {"prompts", "wording"}
    for broken in _BROKEN.findall(text):
        if strict or "client" in broken:
            name = broken.strip("{} \t\n")
            return f"{broken} is a broken placeholder. Write it as {{{name}}}."
    if path[0] != "wording":
        for name in PLACEHOLDER.findall(text):
            if name != "client" and (strict or get_close_matches(name.lower(), ["client"], 1, 0.8)):
                return f"{{{name}}} is not a placeholder here. Use {{client}}, or drop the braces."
    return None


def _is_filled(path: Path) -> bool:
    is_reply = path[0] == "intents" and path[-1] in {"reply", "fallback"}
    return is_reply or path[0] in {"prompts", "wording", "description"}


def _against_the_rules(values: Values, edited: Collection[Path]) -> Iterator[tuple[Path, str]]:
    for path in filter(_is_filled, edited):
        value = values.get(path)
        for text in value.values() if isinstance(value, dict) else [value]:
            if isinstance(text, str) and (fault := _placeholder_fault(path, text)):
                yield path, fault
    for pair in _ORDERED:
        lower, higher = (paths.fixed_fields()[path] for path in pair)
        low, high = (
            paths.typed(path, values.get(path, paths.fixed_fields()[path].default)) for path in pair
        )
        if isinstance(low, int | float) and isinstance(high, int | float) and low > high:
            said = (
                f"The thresholds are out of order: “{lower.title}” ({low:g}) must not be above "
                f"“{higher.title}” ({high:g})."
            )
            yield from ((path, said) for path in pair if path in edited)


def examine(layers: Sequence[Layer], edited: Collection[Path]) -> tuple[Config | None, Problems]:
    """The config that the layers make, if they make one, and what speaks against it."""
    config, problems = _invalid(layers)
    values = {path: value for layer in layers for path, value in layer.values.items()}
    for path, said in _against_the_rules(values, edited):
        problems.setdefault(path, said)
    return config, problems


def examine_edit(layers: Sequence[Layer], before: Values) -> tuple[Config | None, Problems]:
    """`examine`, where the last layer would replace `before`."""
    edited = paths.differing(before, layers[-1].values)
    config, found = examine(layers, edited)
    problems = {
        path if paths.field_at(path) else _blame(layers, before, path, said): said
        for path, said in found.items()
    }
    for path in edited:
        if path[0] in paths.COLLECTIONS and path[1] != path[1].strip():
            problems[path] = f"{path[1]!r} has spaces around a name."
    return config, problems


def unknown_intents(db: Connection, scope: Scope, before: Config, after: Config) -> Problems:
    """A reply or a specialist for a misspelled intent would be stored, and never used."""
    ruleless: dict[str, Path] = {
        name: ("intents", name, "phrases")
        for name, intent in after.intents.items()
        if name not in before.intents and not (intent.phrases or intent.patterns)
    }
    for name in after.listed_intents.keys() - {*before.listed_intents, *after.intents}:
        ruleless[name] = ("specialists", after.listed_intents[name], "intents")
    if not ruleless or scope.client_id is None:
        return {}
    query = select(intent_examples.c.intent).where(intent_examples.c.client_id == scope.client_id)
    taught = {name.casefold(): name for name in db.scalars(query.distinct())}
    problems = {}
    for name, path in ruleless.items():
        if taught and name not in taught.values():
            close = get_close_matches(name.casefold(), taught, n=1, cutoff=0.5)
            hint = f"Did you mean {taught[close[0]]!r}? " if close else ""
            problems[path] = (
                f"This client has no intent {name!r}. {hint}"
                "A new intent first needs phrases, patterns or imported examples."
            )
    return problems
