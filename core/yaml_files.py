"""Nesting and aliases let a small YAML file exhaust the stack or the memory, so measure first."""

from dataclasses import dataclass

import yaml

from core import limits
from core.errors import InvalidError


@dataclass
class _Extent:
    """Of a value, with its aliases written out."""

    anchor: str | None = None
    chars: int = 1
    depth: int = 0


def check_size(
    name: str, source: bytes | str, loader: type[yaml.BaseLoader | yaml.CBaseLoader]
) -> None:
    """Raises the loader's own errors for what is not YAML."""
    aliased = 0
    anchors: dict[str | None, _Extent] = {}
    opened = [_Extent()]
    for count, event in enumerate(yaml.parse(source, loader)):
        ended, problem = _Extent(chars=0), ""
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append(_Extent(event.anchor, depth=1))
        elif isinstance(event, yaml.CollectionEndEvent):
            ended = opened.pop()
            anchors[ended.anchor] = ended
        elif isinstance(event, yaml.ScalarEvent):
            ended = anchors[event.anchor] = _Extent(chars=1 + len(event.value))
        elif isinstance(event, yaml.AliasEvent):
            ended = anchors.get(event.anchor, ended)
            aliased += ended.chars
        opened[-1].chars += ended.chars
        opened[-1].depth = max(opened[-1].depth, ended.depth + 1)

        if aliased > limits.YAML_ALIASED_CHARS:
            problem = "repeats too much through aliases (*name). Remove them."
        elif len(opened) - 1 + ended.depth > limits.YAML_DEPTH:
            problem = f"is nested over {limits.YAML_DEPTH} levels deep. Flatten it."
        elif count > limits.YAML_VALUES:
            problem = "is past the most entries a file may hold. Split it."
        if problem:
            line = event.start_mark.line + 1 if event.start_mark else 1
            raise InvalidError(f"{name}, line {line} {problem}")
