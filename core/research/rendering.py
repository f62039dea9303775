"""A report as Markdown, HTML or JSON. What sources and people wrote stays text in each."""

import re
from functools import cache
from typing import Any, Literal
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from core.research.records import Verdict
from core.research.report import PartName, Report
from core.settings import DATA
from core.sources.records import LABELS

Format = Literal["markdown", "html", "json"]
MEDIA_TYPES: dict[Format, str] = {
    "markdown": "text/markdown",
    "html": "text/html",
    "json": "application/json",
}
_SUFFIXES: dict[Format, str] = {"markdown": "md", "html": "html", "json": "json"}
_TERM_LABELS = {"findings": "Finding confidence", "coverage": "Coverage", "agreement": "Agreement"}
_MARKUP = re.compile(r"[\\`*\[\]<>|~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|^[#+=-]|(?<=\s)#+$")


def _markdown_text(value: object) -> str:
    escaped = _MARKUP.sub(
        lambda found: re.sub(".", r"\\\g<0>", found[0]), " ".join(str(value).split())
    )
    return re.sub(r"^(\d+)([.)]) ", r"\1\\\2 ", escaped)


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(DATA / "reports"),
        autoescape=lambda name: str(name).endswith(".html"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "text": _markdown_text,
        "link": lambda url: quote(url, safe="%/:=&?~#+!$,;@"),
        "figure": "{:.2f}".format,
        "in_words": Verdict.in_words,
    }
    environment.globals |= {"SOURCES": LABELS, "TERMS": _TERM_LABELS}
    return environment


def html_block(name: str, *arguments: Any) -> str:
    """One block of the HTML report, for the console."""
    return str(getattr(_templates().get_template("blocks.html").module, name)(*arguments))


def render(report: Report, kind: Format, part: PartName | None = None) -> str:
    if kind == "json":
        return str((getattr(report, part) if part else report).model_dump_json(indent=2))
    parts = [part] if part else ["findings", "recommendation", "validation"]
    template = _templates().get_template(f"report.{_SUFFIXES[kind]}")
    return template.render(report=report, parts=parts)


def file_name(report: Report, kind: Format) -> str:
    return f"research-{report.created_at:%Y-%m-%d}-{report.run_id[-6:]}.{_SUFFIXES[kind]}"
