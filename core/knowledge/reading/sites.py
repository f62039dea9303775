"""Where a folder's pages are published: the address of each, and the anchors of its headings."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Literal
from urllib.parse import quote, urldefrag, urljoin, urlsplit

import yaml

from core import limits
from core.errors import InvalidError
from core.input_files import read_bytes

Generator = Literal["mkdocs", "docusaurus", "hugo", "other"]

MARKDOWN = (".md", ".markdown", ".mdx")
INDEX_NAMES = ("index", "_index", "readme")
_SETTINGS: dict[Generator, str] = {
    "mkdocs": "mkdocs.y*ml",
    "docusaurus": "docusaurus.config.*",
    "hugo": "hugo.[tyj]*",
}
_ORDER_PREFIX = re.compile(r"^\d+\s*[-_.]+\s*(?=[^-_.\s\d])")


def _is_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    plain = text.isprintable() and " " not in text
    return plain and parts.scheme in {"http", "https"} and bool(parts.hostname)


def check_address(text: str) -> str:
    """An address that is shown to visitors. It is never fetched."""
    if not text.strip():
        return ""
    text = limits.check_text(text, "The address", limits.MESSAGE_CHARS // 2)
    if not _is_address(text) or "@" in urlsplit(text).netloc or re.search("[?#]", text):
        raise InvalidError(
            f"{text!r} is not a site's address. Write it as https://docs.example.com/help, "
            "with no password, ? or #."
        )
    return text.rstrip("/")


@dataclass(frozen=True)
class Site:
    folder: Path | None = None
    """Pages may include files from within it."""
    base_url: str = ""
    generator: Generator = "other"
    variables: Mapping[str, object] = field(default_factory=dict)

    def address(self, name: str, front_matter: Mapping[str, object]) -> str:
        """Of the page at the path `name`. Empty when it is not known."""
        keys = ("url", "permalink", "canonical_url", "canonical")
        stated = [one.strip() for key in keys if isinstance(one := front_matter.get(key), str)]
        if whole := next(filter(_is_address, stated), None):
            return urldefrag(whole).url
        if not self.base_url:
            return ""
        base = self.base_url.rstrip("/") + "/"
        if path := next((one for one in stated if re.fullmatch(r"[\w/.%~-]+", one)), None):
            path = path.lstrip("/")
            repeats_base = f"/{path}".startswith(urlsplit(base).path)
            return (urljoin(base, "/") if repeats_base else base) + quote(path, safe="/%")
        return base + quote(self._path(PurePosixPath(name), front_matter))

    def _path(self, file: PurePosixPath, front_matter: Mapping[str, object]) -> str:
        if file.suffix.lower() not in MARKDOWN:
            return str(file).removesuffix(file.name if file.name == "index.html" else "")
        parts = [*file.parent.parts, file.stem]
        is_index = file.stem.lower() in INDEX_NAMES
        slug = front_matter.get("slug")
        if self.generator == "docusaurus":
            parts = [_ORDER_PREFIX.sub("", part) for part in parts]
            is_index = is_index or parts[-2:-1] == parts[-1:]
            slug = slug or (None if is_index else front_matter.get("id"))
        if self.generator == "hugo":
            parts = [part.lower().replace(" ", "-") for part in parts]
            if is_index and slug:
                parts.pop()
        if isinstance(slug, str | int) and (slug := str(slug).strip()):
            if slug.startswith("/"):
                return slug.lstrip("/")
            parts[-1:] = [slug]
        elif is_index:
            return "".join(f"{part}/" for part in parts[:-1])
        return "/".join(parts).rstrip("/") + ("/" if self.generator in {"mkdocs", "hugo"} else "")

    def anchor(self, heading: str, earlier: int = 0) -> str:
        """`earlier` counts the page's headings that had the same one. GitHub's way is the usual."""
        if self.generator == "mkdocs":
            plain = unicodedata.normalize("NFKD", heading).encode("ascii", "ignore").decode()
            slug = re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", plain).strip().lower())
            return f"{slug}_{earlier}" if earlier else slug
        slug = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        return f"{slug}-{earlier}" if earlier else slug


NO_SITE = Site()


def _mkdocs_variables(settings: Path) -> dict[str, object]:
    """What its macros plugin fills in. Settings that cannot be read only leave those out."""
    try:
        # BaseLoader passes over the !!python tags that these files hold.
        config = yaml.load(read_bytes(settings), yaml.BaseLoader)
    except (InvalidError, yaml.YAMLError):
        return {}
    if not isinstance(config, dict):
        return {}
    extra = config["extra"] if isinstance(config.get("extra"), dict) else {}
    shown = {key: config.get(key) for key in ("site_name", "site_url", "repo_url")}
    return {**extra, "extra": extra, "config": shown | {"extra": extra}}


def site_in(folder: str) -> Site:
    """Its generator is known by the settings that lie in the folder of pages, or beside it."""
    root = Path(folder)
    for place in (root, root.parent):
        for generator, pattern in _SETTINGS.items():
            if settings := next(place.glob(pattern), None):
                variables = _mkdocs_variables(settings) if generator == "mkdocs" else {}
                return Site(root, generator=generator, variables=variables)
    return Site(root)
