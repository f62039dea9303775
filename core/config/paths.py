"""Addresses of single settings. A layer overrides a setting whole: lists are not merged."""

import json
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, get_origin

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from core.config.agents import PromptPart, Specialist
from core.config.field_types import Section
from core.config.schema import Config, Intent
from core.config.signals import Signal
from core.config.wording_notes import WORDING_NOTES
from core.errors import InvalidError
from core.languages import languages

Path = tuple[str, ...]
Values = dict[Path, Any]

COLLECTIONS: dict[str, type[Section]] = {
    "intents": Intent,
    "signals": Signal,
    "specialists": Specialist,
    "prompts": PromptPart,
}


@cache
def fixed_fields() -> dict[Path, FieldInfo]:
    """Every setting outside the collections and the wording."""
    fields: dict[Path, FieldInfo] = {}
    for name, field in Config.model_fields.items():
        if isinstance(field.default, Section):
            inner = type(field.default).model_fields
            fields |= {(name, key): info for key, info in inner.items()}
        elif name not in COLLECTIONS and name != "wording":
            fields[name,] = field
    return fields


@cache
def _wording_paths() -> dict[Path, FieldInfo]:
    return {
        ("wording", code, key): FieldInfo(
            annotation=str, title=key.replace("_", " ").capitalize(), description=WORDING_NOTES[key]
        )
        for code, known in languages().items()
        for key in known.wording
    }


@cache
def _groups() -> set[Path]:
    settings = [*fixed_fields(), *_wording_paths()]
    return {path[:size] for path in settings for size in range(len(path) + 1)}


def field_at(path: Path) -> FieldInfo | None:
    """The setting's description, or None if `path` is not one setting."""
    if len(path) == 3 and path[0] in COLLECTIONS:
        return COLLECTIONS[path[0]].model_fields.get(path[2])
    return _wording_paths().get(path) or fixed_fields().get(path)


def default_of(field: FieldInfo) -> Any:
    """As JSON. None for a setting that has to be given."""
    if field.is_required():
        return None
    return to_jsonable_python(field.get_default(call_default_factory=True))


@cache
def _adapter(field: FieldInfo) -> TypeAdapter[Any]:
    kind: Any = field.rebuild_annotation()
    return TypeAdapter(list[kind], config=ConfigDict(allow_inf_nan=False))


def typed(path: Path, value: Any) -> Any:
    """The value as the schema would store it, or as it came if the schema refuses it."""
    field = field_at(path)
    assert field
    try:
        return _adapter(field).dump_python(_adapter(field).validate_python([value]), mode="json")[0]
    except ValidationError:
        return value


def _is_group(path: Path) -> bool:
    if path and path[0] in COLLECTIONS:
        return len(path) <= 2
    return path in _groups()


def _unknown(path: Path) -> InvalidError:
    known = [*fixed_fields(), *_wording_paths()]
    if path[0] in COLLECTIONS and len(path) == 3:
        known = [(*path[:2], field) for field in COLLECTIONS[path[0]].model_fields]
    close = get_close_matches(dotted(path), [dotted(one) for one in known], n=1)
    hint = f"Did you mean {close[0]}?" if close else "`signalbox config show` lists them."
    return InvalidError(f"There is no setting {dotted(path)!r}. {hint}")


def dotted(path: Path) -> str:
    return ".".join(path)


def parse(text: str) -> Path:
    """A setting or a group of settings. An entry's own name may hold dots."""
    path = tuple(text.split("."))
    if path[0] in COLLECTIONS and len(path) > 2:
        path = (path[0], dotted(path[1:-1]), path[-1])
    if field_at(path) is None and not _is_group(path):
        raise _unknown(path)
    return path


def _leaves(path: Path, value: Any) -> Iterator[tuple[Path, Any]]:
    if field_at(path) is not None:
        yield path, value
    elif not _is_group(path):
        raise _unknown(path)
    elif isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _leaves((*path, str(key)), inner)
    else:
        raise InvalidError(f"{dotted(path)} is a group of settings. Name one of them.")


def flatten(nested: Any, at: Path = ()) -> Values:
    return dict(_leaves(at, nested))


def nest(values: Values) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for path, value in values.items():
        branch = nested
        for part in path[:-1]:
            branch = branch.setdefault(part, {})
        branch[path[-1]] = value
    return nested


def under(path: Path, group: Path) -> bool:
    return path[: len(group)] == group


def under_any(path: Path, groups: Iterable[Path]) -> bool:
    return any(under(path, group) for group in groups)


def differing(one: Values, other: Values) -> list[Path]:
    both = one.keys() & other.keys()
    return sorted(path for path in one | other if path not in both or one[path] != other[path])


def read_value(path: Path, typed: str) -> Any:
    """A value typed on one line. Single values stay text, which the schema then converts."""
    field = field_at(path)
    is_list = field is not None and get_origin(field.annotation) is list
    if field is None or is_list or typed.lstrip().startswith("{"):
        try:
            value = json.loads(typed)
        except (ValueError, RecursionError):
            value = None
        if isinstance(value, dict | list):
            return value
    if is_list:
        raise InvalidError(f'{dotted(path)} is a list. Write it as JSON, such as ["one", "two"].')
    return typed
