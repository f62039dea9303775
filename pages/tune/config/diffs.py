"""Two values of a setting side by side, with what differs marked."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

import streamlit as st

from core.config import labels
from core.config.differences import Change, Setting
from core.config.paths import Path
from pages.parts import draw
from pages.parts.draw import tag
from pages.tune.config.sections import owner_of
from pages.tune.settings_form import LAYER_TONES

_MOST_ROWS = 300
_CONTEXT = 12


def _pieces(path: Path, setting: Setting | None) -> list[str]:
    """A list is compared by its lines, and a text by its words."""
    if setting is None:
        return []
    value = labels.readable(path, setting.value)
    spelled, is_list = labels.spell(value), isinstance(value, list)
    return f"{spelled}\n".splitlines(True) if is_list else re.findall(r"\S+|\s+", spelled)


def _marked(change: Change) -> tuple[str, str]:
    old, new = _pieces(change.path, change.before), _pieces(change.path, change.after)
    sides: tuple[list[str], list[str]] = ([], [])
    for kind, *ends in SequenceMatcher(None, old, new).get_opcodes():
        parts = old[ends[0] : ends[1]], new[ends[2] : ends[3]]
        for side, part, mark in zip(sides, parts, ("del", "ins"), strict=True):
            lines = bool(part) and part[0].endswith("\n") and bool(part[0].strip())
            keep = 1 if lines else _CONTEXT
            if kind == "equal" and len(part) > 2 * keep + 1:
                side.append(
                    draw.safe("".join([*part[:keep], "…\n" if lines else " … ", *part[-keep:]]))
                )
            elif kind == "equal" or not (old and new):
                side.append(draw.safe("".join(part)))
            elif part:
                side.append(f"<{mark}>{draw.safe(''.join(part))}</{mark}>")
    before, after = (re.sub("&#10;(</...>)?$", r"\1", "".join(side)) for side in sides)
    return before, after


def _cell(setting: Setting | None, marked: str, absent: str, layers: bool) -> str:
    if setting is None:
        return f'<div class="sb-muted">{absent}</div>'
    source = tag(setting.layer, LAYER_TONES[setting.layer]) * layers
    return f'<div><span class="sb-value" dir="auto">{marked}</span>{source}</div>'


def row(change: Change, absent: str = "not there", *, layers: bool = True) -> str:
    before, after = _marked(change)
    owner, title = draw.safe(owner_of(change.path)), draw.safe(labels.title(change.path))
    cells = _cell(change.before, before, absent, layers), _cell(change.after, after, absent, layers)
    name = f'<div><div class="sb-owner">{owner}</div><strong>{title}</strong></div>'
    return f'<div class="sb-change">{name}{"".join(cells)}</div>'


def header(before: str, after: str) -> str:
    cells = (
        f'<div class="sb-owner">{draw.safe(name)}</div>' for name in ("Setting", before, after)
    )
    return f'<div class="sb-change">{"".join(cells)}</div>'


def table(
    changes: Sequence[Change],
    before: str,
    after: str,
    absent: str = "not there",
    *,
    layers: bool = True,
) -> None:
    rows = "".join(row(change, absent, layers=layers) for change in changes[:_MOST_ROWS])
    st.html(f'<div class="sb-changes">{header(before, after)}{rows}</div>')
    if changes[_MOST_ROWS:]:
        draw.muted(f"And {len(changes) - _MOST_ROWS:,} more.")
