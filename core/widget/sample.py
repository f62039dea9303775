"""A small website for a demo client, made from its FAQ, so that the widget has pages to be on."""

from dataclasses import dataclass

from core import text
from core.clients.registry import load_client
from core.config import cascade
from core.errors import NotFoundError
from core.knowledge.entries import Entry
from core.language_detection import detect_language
from core.services import Services
from core.widget.answerable import Answerer
from core.widget.sites import WidgetSite, sample_site

# Each is in the menu if the FAQ has enough on it.
_TOPICS = ("Features", "Pricing", "Integrations", "Security", "Delivery", "Booking", "Books")
_LEAST, _MOST = 2, 6


@dataclass(frozen=True)
class SamplePage:
    site: WidgetSite
    name: str
    about: str
    color: str
    language: str
    path: str
    title: str
    menu: dict[str, str]
    entries: list[Entry]


def sample_page(services: Services, slug: str, path: str) -> SamplePage:
    site = sample_site(services, slug)
    with services.db.read() as db:
        client = load_client(db, site.client_id)
        resolved = cascade.resolve(services, db, cascade.Scope(client.id, site.slug))
    answerer, config = Answerer(services, client, resolved), resolved.config
    spoken = config.languages

    def readable(entries: list[Entry]) -> list[Entry]:
        return [e for e in entries if detect_language(e.answer, spoken, None) == spoken[0]][:_MOST]

    pages = {"": ("Home", readable(answerer.first_entries()))}
    for topic in _TOPICS:
        about, related = answerer.on_topic(topic)
        if len(entries := readable(about + related)) >= _LEAST:
            pages[text.fold(topic)] = (topic, entries)
    if path not in pages:
        raise NotFoundError("The sample site has no such page.")
    return SamplePage(
        site=site,
        name=client.name,
        about=config.description,
        color=config.widget.color,
        language=spoken[0],
        path=path,
        title=pages[path][0],
        menu={name: title for name, (title, _) in pages.items()},
        entries=pages[path][1],
    )
