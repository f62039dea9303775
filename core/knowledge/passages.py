"""A file as the passages that are stored for it."""

from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from core.knowledge.entries import Entry
from core.knowledge.folders import is_draft
from core.knowledge.origins import Origin
from core.knowledge.reading.chunks import Chunk, cut
from core.knowledge.reading.files import NothingToImportError, read_page
from core.knowledge.reading.sites import NO_SITE, Site, site_in


def _link(address: str, chunk: Chunk) -> str:
    place = f"page={chunk.page}" if chunk.page else quote(chunk.anchor)
    return f"{address}#{place}" if address and place else address


def site_of(origin: Origin) -> Site:
    site = site_in(origin.folder) if origin.folder and origin.with_folder else NO_SITE
    return replace(site, base_url=origin.base_url)


def read_passages(file: Path, origin: Origin, site: Site) -> list[Entry]:
    """Without ids. A draft is read only when it is named alone."""
    page = read_page(file, origin.path, site)
    if origin.with_folder and is_draft(page.front_matter):
        raise NothingToImportError(f"{origin.path} is marked as a draft.")
    if not (chunks := cut(page, origin.path)):
        raise NothingToImportError(f"{origin.path} is empty: it has only headings and menus.")
    address = site.address(origin.path, page.front_matter)
    return [
        Entry(
            id="",
            question=chunk.heading,
            answer=chunk.text,
            source=f"{origin.path}, page {chunk.page}" if chunk.page else origin.path,
            link=_link(address, chunk),
        )
        for chunk in chunks
    ]
