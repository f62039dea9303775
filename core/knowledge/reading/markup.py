"""Word, HTML and Markdown as plain blocks. markitdown turns the first two into the third."""

import io
import re
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from markitdown import ArchiveLimits, StreamInfo
from markitdown.converters import DocxConverter, HtmlConverter

from core import limits
from core.knowledge.reading.blocks import HEADING_CHARS, LOOKS_LIKE_HEADING, Block, is_question
from core.text import words

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_MARKDOWN.add_render_rule("softbreak", lambda *_: " ")
_CONVERSION: dict[str, Any] = {"escape_misc": True, "table_infer_header": True}
_HEADINGS = ":is(h1, h2, h3, h4, h5, h6)"
_NOT_CONTENT = (
    "title, script, style, noscript, template, nav, button, select, iframe, svg, img, del, s, "
    "[hidden], [role=navigation], [role=banner], [role=contentinfo], [role=dialog], "
    "header:not(main *, article *, section *, :has(h1)), footer:not(main *, article *, section *)"
)
_FRONT_MATTER = re.compile(r"\A---\s*\n\w+:.*?\n---\s*\n", re.DOTALL)


def _content(html: str) -> Tag:
    soup = BeautifulSoup(html, "lxml")
    for tag in soup.select(_NOT_CONTENT):
        tag.extract()
    return soup.body or soup


def _line(tag: Tag) -> str:
    return " ".join(tag.get_text().split())


def _table(table: Tag) -> str:
    """Each row names its columns, so that it can be read wherever a chunk begins."""
    header, *rows = [[_line(cell) for cell in row(["th", "td"])] for row in table("tr")] or [[]]
    if len(header) <= 2 or not rows:
        return "\n".join(": ".join(filter(None, row)) for row in [header, *rows])
    named = (zip(header, row, strict=False) for row in rows)
    return "\n".join(
        "; ".join(f"{name}: {cell}" if name else cell for name, cell in row if cell)
        for row in named
    )


def _is_menu(tag: Tag) -> bool:
    """Nothing but links to other places in the document or its site."""
    links = [link.get_text(" ") for link in tag.select("a[href]:not([href*=':'])")]
    return words(tag.get_text(" ")) == words(" ".join(links))


def _level(tag: Tag) -> int:
    if re.fullmatch("h[1-6]", tag.name):
        return int(tag.name[1])
    line = _line(tag)
    bold = tag.strong and _line(tag.strong) == line and len(line) <= HEADING_CHARS
    return LOOKS_LIKE_HEADING if tag.name == "p" and (bold or is_question(line)) else 0


def _spell_out(soup: Tag) -> None:
    """Writes into the text what only the markup said."""
    for mark in soup.select(f"{_HEADINGS} a[href^='#']"):
        if not words(mark.get_text()):
            mark.extract()
    for link in soup.select(f"a[href^=http]:not({_HEADINGS} *)"):
        if _line(link) not in str(link["href"]):
            link.append(f" ({link['href']})")
    for line_break in soup("br"):
        line_break.replace_with("\n")
    for table in soup("table"):
        table.string = _table(table)
    for listing in soup(["ul", "ol"]):
        first = int(str(listing.get("start", "1")))
        for number, item in enumerate(listing("li", recursive=False), first):
            (item.p or item).insert(0, f"{number}. " if listing.name == "ol" else "• ")


def markdown_blocks(markdown: str) -> Iterator[Block]:
    soup = _content(_MARKDOWN.render(_FRONT_MATTER.sub("", markdown)))
    for tag in soup.find_all(["p", "ul", "ol"], recursive=False):
        if _is_menu(tag):
            tag.extract()
    _spell_out(soup)
    for part in soup.children:
        if isinstance(part, Tag) and (level := _level(part)):
            yield Block(_line(part), level)
        else:
            # A space is doubled where an image stood. Code keeps its indentation.
            text = re.sub(r"(?<=\S) +", " ", part.get_text())
            yield Block(re.sub(r"\n\s*\n", "\n", text).strip())


def html_blocks(page: str) -> Iterator[Block]:
    soup = _content(page)
    for table in soup.select(f"table:has(table, {_HEADINGS})"):
        # It lays the page out, and holds no data.
        for part in [
            *(one for one in table(["tr", "td"]) if one.find_parent("table") is table),
            table,
        ]:
            part.name = "div"
    html = str(soup.main or soup)
    return markdown_blocks(HtmlConverter().convert_string(html, **_CONVERSION).markdown)


def word_blocks(raw: bytes) -> Iterator[Block]:
    converter = DocxConverter()  # type: ignore[no-untyped-call]
    # The caller has held it to our limits. markitdown's own would refuse a long, regular table.
    allowed = ArchiveLimits(limits.UNPACKED_BYTES, ratio_grace_bytes=limits.UNPACKED_BYTES)
    found = converter.convert(io.BytesIO(raw), StreamInfo(), archive_limits=allowed, **_CONVERSION)
    return markdown_blocks(found.markdown)
