"""One layer to and from YAML."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from types import NoneType
from typing import Any, get_args

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from core import limits, yaml_files
from core.accounts.access import Actor
from core.config import checking, drafts, editing, history, paths
from core.config.paths import Path, Values
from core.errors import InvalidError
from core.services import Services

_NULLS = {"", "~", "null", "Null", "NULL"}


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_float(self, data: float) -> ScalarNode:
        return self.represent_int(int(data)) if data.is_integer() else super().represent_float(data)

    def represent_str(self, data: str) -> ScalarNode:
        plain = data.replace("\n", "").isprintable()
        style = ("|" if "\n" in data else None) if plain else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(float, _Dumper.represent_float)
_Dumper.add_representer(str, _Dumper.represent_str)


def write_yaml(values: Values) -> str:
    return yaml.dump(
        paths.nest(values), Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=100
    )


class _Reader:
    """Reads every value as text for the schema to convert, so `no` and `09:00` need no quotes."""

    def __init__(self, name: str) -> None:
        self._name, self._nodes = name, count()
        self.values: Values = {}
        self.lines: dict[Path, int] = {}

    def _refusal(self, node: Node, cause: object) -> InvalidError:
        return InvalidError(f"{self._name}, line {node.start_mark.line + 1}: {cause}")

    def _visit(self, node: Node) -> None:
        if next(self._nodes) > limits.CONFIG_VALUES:
            raise self._refusal(node, f"The file has over {limits.CONFIG_VALUES:,} values.")

    def _pairs(self, node: MappingNode) -> Iterator[tuple[ScalarNode, Node]]:
        seen = set()
        for key, value in node.value:
            self._visit(key)
            if not isinstance(key, ScalarNode):
                raise self._refusal(key, "Put quotes around a text that starts with a brace.")
            if key.value in seen:
                raise self._refusal(key, f"{key.value!r} is given twice. Remove one.")
            seen.add(key.value)
            yield key, value

    def _plain(self, node: Node) -> Any:
        self._visit(node)
        if isinstance(node, MappingNode):
            return {key.value: self._plain(value) for key, value in self._pairs(node)}
        if isinstance(node, SequenceNode):
            return [self._plain(item) for item in node.value]
        return "" if _is_null(node) else node.value

    def read(self, node: Node, at: Path = (), key: Node | None = None) -> None:
        if field := paths.field_at(at):
            if at in self.values:
                raise self._refusal(key or node, f"{paths.dotted(at)} is given twice. Remove one.")
            value = self._plain(node)
            if _is_null(node) and NoneType in get_args(field.annotation):
                value = None
            elif _is_null(node) and isinstance(paths.default_of(field), list):
                value = []
            self.values[at], self.lines[at] = value, (key or node).start_mark.line + 1
        elif isinstance(node, MappingNode):
            for inner_key, inner in self._pairs(node):
                self.read(inner, self._extended(at, inner_key), inner_key)
        elif not _is_null(node):
            what = f"{paths.dotted(at)} is a group of settings" if at else "This is no config"
            raise self._refusal(node, f"{what}. It needs lines of the form “name: value”.")

    def _extended(self, at: Path, key: ScalarNode) -> Path:
        name = key.value.strip()
        try:
            if len(at) == 1 and at[0] in paths.COLLECTIONS:
                return (*at, name)
            return paths.parse(paths.dotted((*at, name.lower() if "." not in name else name)))
        except InvalidError as error:
            raise self._refusal(key, error) from None


def _is_null(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value in _NULLS


def _read(name: str, source: bytes | str) -> _Reader:
    if len(source) > limits.CONFIG_BYTES:
        raise InvalidError(f"{name} is over {limits.CONFIG_BYTES >> 20} MB.")
    reader = _Reader(name)
    try:
        yaml_files.check_size(name, source, yaml.BaseLoader)
        found = [one for one in yaml.compose_all(source, yaml.BaseLoader) if not _is_null(one)]
        if len(found) != 1:
            cause = "has several documents" if found else "is empty. To override nothing, write {}"
            raise InvalidError(f"{name} {cause}.")
        reader.read(found[0])
    except yaml.reader.ReaderError as error:
        raise InvalidError(f"{name} is not UTF-8 text ({error.reason}). Save it so.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InvalidError(
            f"{name}, line {line} is not valid YAML: {error.problem}. Check the indentation, look "
            "for tabs and no-break spaces, and put quotes around a text with a colon or a brace."
        ) from None
    except RecursionError:
        raise InvalidError(f"{name} is nested too deeply.") from None
    return reader


def export_layer(
    services: Services,
    actor: Actor,
    slug: str | None = None,
    site: str | None = None,
    version: int | None = None,
) -> str:
    layer = history.read_layer(services, actor, slug, site, version)
    whose = " of ".join(filter(None, [site, slug])) or "all clients"
    heading = (
        f"# The {layer.name} layer for {whose}, version {layer.version}. The rest is inherited."
    )
    return f"{heading}\n{write_yaml(layer.values)}"


def import_layer(
    services: Services,
    actor: Actor,
    slug: str | None,
    site: str | None,
    name: str,
    source: bytes | str,
    *,
    merge: bool = False,
    to_draft: bool = False,
    note: str = "",
) -> int:
    """Replace the layer with the file, or `merge` it in. Returns the layer's published version.

    A file with any fault changes neither the layer nor the draft.
    """
    draft, file = drafts.read_draft(services, actor, slug, site), _read(name, source)
    inherit: list[Path] = [] if merge else [()]
    before = draft.values if to_draft else draft.layer.values
    proposed = replace(draft.layer, values=editing.with_changes(before, file.values, inherit))
    _, problems = checking.examine_edit([*draft.layers[:-1], proposed], draft.layer.values)
    for path, said in problems.items():
        line = next((at for one, at in file.lines.items() if paths.under(one, path[:2])), None)
        if line := file.lines.get(path, line):
            raise InvalidError(f"{name}, line {line}: {checking.describe({path: said})}")
    edit: dict[str, Any] = {"changes": file.values, "inherit": inherit}
    note = note or f"Imported {name[: limits.NAME_CHARS]}."
    if to_draft:
        return drafts.stage(services, actor, slug, site, **edit, note=note).layer.version
    return editing.edit_config(services, actor, slug, site, **edit, note=note)
