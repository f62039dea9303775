"""Which section shows which setting. A group that is not placed here gets a section of its own."""

from dataclasses import dataclass, replace
from functools import cache

from core.config import labels, paths
from core.config.paths import Path
from core.config.schema import Config


@dataclass(frozen=True)
class Section:
    heading: str
    groups: tuple[str, ...]
    about: str = ""
    page: tuple[str, str] | None = None
    """The title of a page that goes with it, and what can be done there."""


_PLACED = {
    "General": Section(
        "Client", ("description", "timezone", "languages", "conversation"), "Who the client is."
    ),
    "Opening hours": Section(
        "Client",
        ("review.opening_hours", "review.closed_dates"),
        "When people are there to answer. The assistant answers at any hour.",
    ),
    "Widget": Section(
        "Client",
        ("widget",),
        "The chat on the client's website.",
        ("Widget", "Preview it, and get its snippet"),
    ),
    "Shop": Section("Client", ("commerce",), "Orders and bookings."),
    "Retention": Section("Client", ("retention",), "When old conversations are deleted."),
    "Demo offer": Section("Selling", ("interest", "demo"), "When and how a demo is offered."),
    "Signals": Section(
        "Selling",
        ("signals",),
        "What shows a visitor's interest, and how much.",
        ("Signals", "See how they convert"),
    ),
    "Enrichment": Section("Selling", ("enrichment",), "What is looked up about a visitor."),
    "Funnel": Section("Selling", ("funnel",), "How conversions are counted."),
    "Routing": Section(
        "Conversation", ("routing", "training"), "When the assistant answers, asks or declines."
    ),
    "Answers": Section(
        "Conversation",
        ("knowledge", "answers"),
        "How an answer is found and put.",
        ("Knowledge", "Documents and FAQ"),
    ),
    "Reviews": Section("Conversation", ("review",), "When a person is asked, and for how long."),
    "Guard": Section("Conversation", ("guard",), "What is refused before anything else."),
    "Intents": Section(
        "Conversation",
        ("intents",),
        "Rules and fixed replies for each topic.",
        ("Intents", "Examples and training"),
    ),
    "Wording": Section("Conversation", ("wording",), "What the assistant says by itself."),
    "Specialists": Section("Advanced", ("specialists",), "Who serves which topic."),
    "Prompts": Section("Advanced", ("prompts",), "What the chat model is told."),
    "Agents": Section(
        "Advanced",
        ("supervisor", "support", "search", "code", "budget"),
        "The supervisor, tools and spending.",
    ),
    "Research": Section("Advanced", ("research",), "Cited reports."),
}
# They are read without a site, so a site's value would do nothing.
_WHOLE_CLIENT = {"research", "budget", "training", "funnel", "retention"}


@cache
def sections() -> dict[str, Section]:
    known = {
        name: section
        for name, section in _PLACED.items()
        if any(group.split(".")[0] in Config.model_fields for group in section.groups)
    }
    placed = {group for section in known.values() for group in section.groups}
    for group, field in Config.model_fields.items():
        if group not in placed:
            name = labels.group_title(group)
            same = known.get(name, Section("More", (), field.description or ""))
            known[name] = replace(same, groups=(*same.groups, group))
    return known


def section_of(path: Path) -> str:
    places = {group: name for name, section in sections().items() for group in section.groups}
    return places.get(paths.dotted(path)) or places[path[0]]


def owner_of(path: Path) -> str:
    """The entry that a setting belongs to, or else the section that shows it."""
    return section_of(path) if path in paths.fixed_fields() else labels.owner(path)


def applies(path: Path, site: str | None) -> bool:
    return not (site and path[0] in _WHOLE_CLIENT)


def settings_in(name: str, site: str | None) -> list[Path]:
    return [p for p in paths.fixed_fields() if section_of(p) == name and applies(p, site)]
