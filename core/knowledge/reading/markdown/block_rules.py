"""Lines that are markup from end to end: tags, notes, tabs, includes and MDX's imports."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from core.knowledge.reading.markdown.reading import Reading, reading_of
from core.knowledge.reading.markdown.tags import Found, closed_tags, find_tag, label, panel
from core.knowledge.reading.sites import MARKDOWN

SNIPPET = re.compile(r"""-+8<-+[ \t]+["']([^"'\n]+)["']|\{!\s*(\S+?)\s*!\}""")
_MKDOCS = re.compile(
    r"""(?P<mark>!!!|\?\?\?\+?|===[!+]*(?= +"))[ ]*(?=[\w"])"""
    r"""(?:[\w -]*"(?P<quoted>.*)"|(?P<kind>[\w-]+):?(?: inline(?: end)?$)? *(?P<title>.*))"""
)
_FENCED = re.compile(
    r"(?::{3,}|/{3,}(?= |$)) *(?:\{?(?P<kind>[\w-]+)\}?"
    r"(?:\[(?P<bracketed>.*)\])?(?: *\{.*\})?[ |]*(?P<title>.*?) *(?P<ended>:{3,})?|\{.*\})?"
)
_NOT_SHOWN = re.compile(r"\[\[?_?toc_?\]\]?|\*\[[^\]]+\]:.*|-+8<-+", re.IGNORECASE)
_MODULE_LINE = re.compile(
    r"""import\s+(?:(?:\w+\s*,\s*)?(?:\w+|\*\s+as\s+\w+|\{[^{}]*\})\s+from\s+)?["']"""
    r"|export\s+(?:(?:const|let|var)\s+\w+\s*=|(?:async\s+)?function\s+\w+\s*\(|default\s|[{*])"
)
_MODULE_LINES = 500
_IMPORTED = re.compile(r"""import\s+(\w+)\s+from\s+["']([^"']+\.mdx?)["']""")
_CODE_FENCE = re.compile(r"(`{3,}|~{3,})([^`]*)")
_SPACES = re.compile(r"[ \t]*")


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def _emit(state: StateBlock, html: str) -> None:
    state.push("html_block", "", 0).content = html + "\n"


def _parse(state: StateBlock, source: str) -> None:
    inner = StateBlock(source, state.md, state.env, state.tokens)
    inner.level = state.level + 1
    state.md.block.tokenize(inner, 0, inner.lineMax)


def _parse_indented(state: StateBlock, opener: int, end: int) -> None:
    """Reads on through the lines that are indented below `opener`, which are not code."""
    first = line = state.skipEmptyLines(state.line)
    fence = ""
    while line < end and (
        fence or state.isEmpty(line) or state.sCount[line] > state.sCount[opener]
    ):
        if found := _CODE_FENCE.fullmatch(_line(state, line)):
            closes = found[1].startswith(fence) and not found[2]
            fence = found[1] if not fence else "" if closes else fence
        line += 1
    if line > first:
        _parse(state, state.getLines(first, line, state.sCount[first], True))
        state.line = line


def _include(state: StateBlock, reference: str) -> None:
    reading = reading_of(state)
    if (path := reading.find(reference)) and path.suffix.lower() in (*MARKDOWN, ".txt", ".html"):
        source = reading.text_of(path)
        reading.closed |= closed_tags(source)
        reading.including.append(path)
        _parse(state, source)
        reading.including.pop()


def _only_tags(source: str, at: int, reading: Reading) -> list[Found]:
    """The tags from `at` to the end of a line, if nothing else stands between."""
    tags = []
    while (tag := find_tag(source, at, reading)) and not tag.in_text:
        tags.append(tag)
        at = spaces.end() if (spaces := _SPACES.match(source, tag.end)) else tag.end
        if source[at : at + 1] in {"\n", ""}:
            return tags
    return []


def _tags(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    at = state.bMarks[start] + state.tShift[start]
    if not (tags := _only_tags(state.src, at, reading_of(state))):
        return False
    if silent:
        return True
    for tag in tags:
        _emit(state, tag.html)
        if tag.include:
            _include(state, tag.include)
    state.line = min(start + 1 + state.src.count("\n", at, tags[-1].end), state.lineMax)
    _parse_indented(state, start, end)
    return True


def _indented_note(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """MkDocs' notes, folded notes and tabs. The kind, an English word in any language, is left."""
    if not (found := _MKDOCS.fullmatch(_line(state, start))):
        return False
    if not silent:
        title, mark = found["quoted"] or found["title"] or "", found["mark"][0]
        _emit(state, label(title) if mark == "!" else panel(title, tab=mark == "="))
        state.line = start + 1
        _parse_indented(state, start, end)
        _emit(state, "" if mark == "!" else "</details>")
    return True


def _fenced_note(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The first or last line of a ::: or /// block."""
    if not (found := _FENCED.fullmatch(line := _line(state, start))):
        return False
    if silent:
        return True
    endings, title = reading_of(state).endings, found["bracketed"] or found["title"] or ""
    if not line.strip(":/"):
        _emit(state, endings.pop() if endings else "")
    elif found["ended"]:
        _parse(state, title)
    else:
        folds = found["kind"] in {"details", "tab", "tab-item", "dropdown"}
        _emit(state, panel(title, tab=found["kind"][0] == "t") if folds else label(title))
        endings.append("</details>" if folds else "")
    state.line = start + 1
    _parse_indented(state, start, end)
    return True


def _directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A snippet from another file, a table of contents or an abbreviation."""
    snippet = SNIPPET.fullmatch(line := _line(state, start))
    if not snippet and not _NOT_SHOWN.fullmatch(line):
        return False
    if not silent:
        _emit(state, "")
        if snippet:
            _include(state, snippet[1] or snippet[2])
        state.line = start + 1
    return True


def _module_lines(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """JavaScript's import and export, until their brackets are closed."""
    at = state.bMarks[start] + state.tShift[start]
    if not _MODULE_LINE.match(state.src, at):
        return False
    line, depth, last = start, 0, min(end, start + _MODULE_LINES)
    while line < last and (line == start or depth > 0 or state.sCount[line] > state.sCount[start]):
        text = _line(state, line)
        depth += sum(map(text.count, "{([")) - sum(map(text.count, "})]"))
        line += 1
    if depth > 0:
        # A bracket within a string was counted, so only a blank line shows the end.
        line = next((one for one in range(start, end) if state.isEmpty(one)), end)
    reading_of(state).imported.update(_IMPORTED.findall(state.src, at, state.eMarks[line - 1]))
    state.line = line
    return True


def block_rules(parser: MarkdownIt) -> None:
    ends = ["paragraph", "reference", "blockquote", "list"]
    for rule in (_tags, _indented_note, _fenced_note, _directive):
        parser.block.ruler.before("fence", rule.__name__, rule, {"alt": ends})
    parser.block.ruler.before("fence", "module_lines", _module_lines)
