"""What every command shares: options, output and progress."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from core.services import Services

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Slug = Annotated[str, typer.Argument(metavar="SLUG", help="The client's id.")]


def group(about: str) -> typer.Typer:
    return typer.Typer(
        help=about,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


@contextmanager
def opened() -> Iterator["Services"]:
    from core.services import Services
    from core.settings import read_settings

    with closing(Services(read_settings())) as services:
        yield services


def report(as_json: bool, document: Any, text: str) -> None:
    typer.echo(json.dumps(document) if as_json else text)


def printable(text: str) -> str:
    """One line, without the control characters by which a text could drive the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def table(rows: Sequence[Mapping[str, Any]], empty: str) -> str:
    if not rows:
        return empty

    def cell(value: Any) -> str:
        text = "-" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
        text = printable(text)
        return text if len(text) <= 60 else f"{text[:59]}…"

    lines = [list(rows[0]), *([cell(value) for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def stages(stage: str, done: int, total: int) -> None:
    """Drawn on a terminal's standard error, and nowhere else."""
    if sys.stderr.isatty():
        typer.echo(f"\r\033[K{stage} {done / total:.0%}", err=True, nl=done == total)


def warn(*lines: str) -> None:
    for line in lines:
        typer.echo(printable(line), err=True)


def progress(label: str) -> Callable[[int, int], None]:
    return partial(stages, label)
