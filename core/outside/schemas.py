"""Checking arguments against an app's JSON Schema, without fetching anything or running long."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, SchemaError, ValidationError, validators
from pydantic_core import SchemaError as PatternError
from pydantic_core import SchemaValidator, core_schema
from referencing import Registry
from referencing.exceptions import Unresolvable

from core.errors import InvalidError
from core.outside.records import Arguments
from core.outside.values import Path, invalid

Schema = dict[str, Any]
Keyword = Callable[[Any, Any, Any, Schema], Iterator[ValidationError] | None]

_MAX_CPU_SECONDS = 1
_MAX_ERRORS = 100
_MESSAGE_CHARS = 200
_MAX_LINKS = 8


@lru_cache(maxsize=64)
def _matcher(pattern: str) -> SchemaValidator | None:
    """Pydantic's engine takes linear time. It has no look-around, so those patterns pass."""
    with suppress(PatternError):
        return SchemaValidator(core_schema.str_schema(pattern=pattern, regex_engine="rust-regex"))
    return None


def _pattern(_: Any, pattern: str, value: Any, __: Schema) -> Iterator[ValidationError]:
    matcher = _matcher(pattern)
    if isinstance(value, str) and matcher and not matcher.isinstance_python(value):
        yield ValidationError(f"{value!r} does not match {pattern}")


def _unique(_: Any, wanted: bool, value: Any, __: Schema) -> Iterator[ValidationError]:
    """jsonschema compares every pair of objects."""
    items = value if wanted and isinstance(value, list) else []
    if len({json.dumps(item, sort_keys=True) for item in items}) < len(items):
        yield ValidationError("The list holds an item twice")


def _prepared(schema: Any) -> Any:
    """Without what would bring back Python's backtracking patterns: a dialect, patterned names."""
    if isinstance(schema, list):
        return [_prepared(one) for one in schema]
    if not isinstance(schema, dict):
        return schema
    dropped = {"$schema"}
    if "patternProperties" in schema:
        dropped |= {"patternProperties", "additionalProperties", "unevaluatedProperties"}
    return {key: _prepared(value) for key, value in schema.items() if key not in dropped}


def _dialect(schema: Schema) -> Any:
    named = isinstance(schema.get("$schema"), str)
    return validators.validator_for(schema if named else {}, Draft202012Validator)


def _errors(schema: Schema, args: Arguments) -> list[ValidationError]:
    dialect, ends = _dialect(schema), time.thread_time() + _MAX_CPU_SECONDS

    def timed(keyword: Keyword) -> Keyword:
        def step(*arguments: Any) -> Iterator[ValidationError] | None:
            if time.thread_time() > ends:
                raise InvalidError(f"The schema takes more than {_MAX_CPU_SECONDS} s to check.")
            return keyword(*arguments)

        return step

    keywords = dialect.VALIDATORS | {"pattern": _pattern, "uniqueItems": _unique}
    keywords = {name: timed(one) for name, one in keywords.items()}
    bounded = validators.extend(dialect, keywords)  # type: ignore[no-untyped-call]
    # jsonschema's default registry would download a $ref. An empty one knows no addresses.
    checker = bounded(_prepared(schema), registry=Registry(), format_checker=dialect.FORMAT_CHECKER)
    try:
        return list(islice(checker.iter_errors(args), _MAX_ERRORS))
    except Unresolvable:
        raise InvalidError("A $ref leads outside the schema. Put its target in $defs.") from None
    except RecursionError:
        raise InvalidError("A $ref in the schema leads back to itself.") from None
    except (ArithmeticError, AttributeError, TypeError, ValueError):
        # Such as a $ref to something that is no schema, which the metaschema cannot see.
        raise InvalidError("The schema cannot be applied to these arguments.") from None


def _explained(error: ValidationError) -> Iterator[tuple[Path, str]]:
    # An optional value is "this or null", and that it is not null helps nobody.
    causes = [one for one in error.context if one.validator_value != "null"]
    if len({one.relative_schema_path[0] for one in causes}) == 1:
        for cause in causes:
            yield from _explained(cause)
    elif len(error.message) > _MESSAGE_CHARS:
        yield tuple(error.absolute_path), f"…{error.message[-_MESSAGE_CHARS:]}."
    else:
        yield tuple(error.absolute_path), f"{error.message}."


def violations(schema: Schema | None, args: Arguments) -> dict[Path, str]:
    try:
        errors = _errors(schema, args) if schema else []
    except InvalidError as error:
        return {(): str(error)}
    return dict(found for error in errors for found in _explained(error))


def check_schema(schema: Schema, args: Arguments, where: Path) -> None:
    """The schema must be usable. The arguments may break it: that may be why a person is asked."""
    try:
        _dialect(schema).check_schema(schema, format_checker=None)
        _errors(schema, args)
    except SchemaError as error:
        problem = f"This is not a JSON Schema: {error.message[-_MESSAGE_CHARS:]}."
        raise invalid((*where, *error.absolute_path), problem) from None
    except (InvalidError, ValueError) as error:
        raise invalid(where, str(error)) from None


def flattened(schema: object, root: Schema) -> Schema:
    """What a form needs of a schema: a local $ref followed, and "this or null" read as "this"."""
    found = dict(schema) if isinstance(schema, dict) else {}
    for _ in range(_MAX_LINKS):
        target: object = None
        if isinstance(link := found.pop("$ref", None), str) and link.startswith("#/"):
            target = root
            for key in link.split("/")[1:]:
                target = target.get(key) if isinstance(target, dict) else None
        elif isinstance(options := found.pop("anyOf", None) or found.pop("allOf", None), list):
            others = [one for one in options if one != {"type": "null"}]
            found["nullable"] = len(others) < len(options)
            target = others[0] if len(others) == 1 else None
        if not isinstance(target, dict):
            break
        found = target | found
    if isinstance(types := found.get("type"), list):
        others = [one for one in types if one != "null"]
        found |= {"type": others[0] if len(others) == 1 else None, "nullable": "null" in types}
    return found
