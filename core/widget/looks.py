"""How the widget looks: as published for visitors, and as drafted in the console's preview."""

from typing import Any

from core.accounts.access import Actor, Right
from core.clients.registry import get_client
from core.config import cascade, drafts
from core.config.schema import Config
from core.languages import languages
from core.routing.wording import Voice
from core.services import Services


def looks_of(client_name: str, config: Config, language: str) -> dict[str, Any]:
    widget = config.widget
    usual = languages()[language].widget["greeting"]
    greeting = config.translate(widget.greeting, language) or usual
    return {
        "title": widget.title or client_name,
        "greeting": Voice(client_name, config, language).fill(greeting),
        "color": widget.color,
        "theme": widget.theme,
        "side": widget.side,
    }


def drafted_looks(
    services: Services, actor: Actor, slug: str, site: str, language: str
) -> dict[str, Any]:
    """Empty unless the actor has a valid draft of the site's layer."""
    draft = drafts.read_draft(services, actor, slug, site)
    if draft.problems or not draft.edited:
        return {}
    config = cascade.merge(draft.layers).config
    spoken = language if language in config.languages else config.languages[0]
    return looks_of(get_client(services, actor, Right.TUNE, slug).name, config, spoken)
