"""What the rules know about the page that they are reading."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from core import csv_files, limits
from core.errors import InvalidError
from core.input_files import read_bytes
from core.knowledge.reading.markdown.front_matter import split_front_matter
from core.knowledge.reading.sites import Site

_INCLUDE_FOLDERS = ("", "includes", "_includes", "snippets")
_MOST_INCLUDES = 500


@dataclass
class Reading:
    name: str
    site: Site
    front_matter: Mapping[str, object]
    closed: set[str] = field(default_factory=set)
    """The tags that the page closes somewhere. Another <word> is a placeholder in its text."""
    imported: dict[str, str] = field(default_factory=dict)
    """The file behind each of MDX's imported names."""
    endings: list[str] = field(default_factory=list)
    """The HTML that ends each open ::: block."""
    including: list[Path] = field(default_factory=list)
    """The included files that are being read, the innermost last."""
    includes: int = 0
    included_chars: int = 0

    @property
    def is_mdx(self) -> bool:
        return self.name.lower().endswith(".mdx")

    def value(self, variable: str) -> str:
        """From the front matter or the site's settings. Empty when it is not known."""
        page = self.front_matter
        found: object = {**self.site.variables, **page, "frontMatter": page, "frontmatter": page}
        for key in variable.removeprefix("page.").removeprefix("meta.").split("."):
            found = found.get(key) if isinstance(found, Mapping) else None
        return str(found) if isinstance(found, str | int | float) else ""

    def find(self, reference: str) -> Path | None:
        """The file to include. Only a file within the imported folder is ever read."""
        if not (folder := self.site.folder):
            return None
        beside = (self.including[-1] if self.including else folder / self.name).parent
        reference = reference.removeprefix("@site").lstrip("/")
        wanted = [beside / reference, *(folder / one / reference for one in _INCLUDE_FOLDERS)]
        for path in (one.resolve() for one in [*wanted, folder.parent / reference]):
            if path.is_relative_to(folder) and path not in self.including and path.is_file():
                hidden = [part for part in path.relative_to(folder).parts if part.startswith(".")]
                if hidden in ([], [".gitbook"]):
                    return path
        return None

    def text_of(self, included: Path) -> str:
        text = csv_files.decode(f"{included.name}, in {self.name},", read_bytes(included), "text")
        self.includes += 1
        self.included_chars += len(text)
        if self.includes > _MOST_INCLUDES or self.included_chars > limits.DOCUMENT_CHARS:
            raise InvalidError(f"{self.name} includes too much from other files. Split it.")
        return split_front_matter("\n".join(text.splitlines()))[1]


def reading_of(state: StateBlock | StateInline) -> Reading:
    reading: Reading = state.env["reading"]
    return reading
