"""The widget appears on a page: what it shows, and what is noted of that."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from core import limits
from core.analytics import site_events
from core.analytics.events import record_view
from core.analytics.traffic import exclude_visitor
from core.config.opening_questions import on_page
from core.config.schema import Config
from core.conversations.intake import latest_conversation
from core.errors import InvalidError
from core.languages import languages
from core.services import Services
from core.visitors.editing import checked_facts, tell
from core.visitors.enrichment import seen_from
from core.visitors.enrichment.tiers import why_off
from core.visitors.profiles import ensure_visitor, load_profile
from core.visitors.tables import visitors
from core.widget.answerable import Answerer
from core.widget.clicks import Offered, offer
from core.widget.looks import looks_of
from core.widget.openers import Place, choose_openers
from core.widget.threads import Form, Thread, load_thread, usual_form
from core.widget.visitors import Visitor


class Page(BaseModel):
    page: str = Field("/", max_length=2_000, description="The path. It is never stored.")
    title: str = Field("", max_length=400)
    languages: list[Annotated[str, Field(max_length=100)]] = Field([], max_length=10)
    visitor: dict[str, Any] = Field({}, max_length=50)
    returning: bool = False
    consent: bool | None = None


class Invitations(BaseModel):
    after_seconds: float
    at_scroll: int
    on_exit: bool
    from_page: int
    per_visit: int
    pause_hours: float
    on_phones: bool


class Setup(BaseModel):
    token: str
    visitor_id: str
    shown: bool
    tracking: bool
    simulated: bool
    language: str
    words: dict[str, str]
    title: str
    greeting: str
    color: str
    theme: str
    side: str
    form: Form | None
    details: Sequence[str]
    hands_over: bool
    message_chars: int = limits.MESSAGE_CHARS
    invite: Invitations
    openers: list[Offered]
    thread: Thread
    warnings: list[str]
    """For the site's developer."""


def _read_facts(given: Mapping[str, Any]) -> tuple[dict[str, str], list[str]]:
    """A slip in one field must not cost the site its chat."""
    facts, warnings = dict[str, str](), []
    for name, value in given.items():
        try:
            if isinstance(value, dict | list):
                raise InvalidError(f"The visitor's {name[:40]!r} must be a text or a number.")
            facts |= checked_facts({name: "" if value is None else str(value)})
        except InvalidError as error:
            warnings.append(limits.UNSTORABLE.sub("?", str(error)))
    return {name: value for name, value in facts.items() if value}, warnings


def _language(wanted: Sequence[str], config: Config) -> str:
    codes = (one.lower().replace("_", "-").partition("-")[0] for one in wanted)
    return next((code for code in codes if code in config.languages), config.languages[0])


def _note_view(
    services: Services, visitor: Visitor, config: Config, facts: Mapping[str, str]
) -> None:
    """Most visitors never write, so one gets a profile only if there is something to put in it."""
    site = visitor.site
    locates = visitor.channel == "widget" and not why_off(
        "ip", services.settings, config.enrichment
    )
    with services.db.write() as db:
        if facts or locates:
            visitor_id = ensure_visitor(db, site.client_id, visitor.ref)
            tell(db, site.client_id, visitor_id, facts, "page")
        if locates:
            seen_from(services, db, site.client_id, visitor_id, visitor.address, config.enrichment)
        visitor.setting(services, db, exposed=True)
        record_view(db, site.client_id, visitor.ref, site=site.slug, channel=visitor.channel)


def _profile(db: Connection, visitor: Visitor) -> dict[str, str] | None:
    """None for a visitor of whom nothing is stored."""
    theirs = (visitors.c.client_id == visitor.site.client_id) & (visitors.c.ref == visitor.ref)
    if (visitor_id := db.scalar(select(visitors.c.id).where(theirs))) is None:
        return None
    return {field: fact.value for field, fact in load_profile(db, visitor_id).items()}


def leave_uncounted(services: Services, visitor: Visitor) -> None:
    if visitor.uncounted and visitor.channel == "widget":
        with services.db.write() as db:
            exclude_visitor(db, visitor.site.client_id, visitor.ref, visitor.uncounted)


def start(services: Services, visitor: Visitor, page: Page) -> Setup:
    facts, warnings = _read_facts(page.visitor)
    with services.db.read() as db:
        client, resolved = visitor.setting(services, db)
        is_stored = _profile(db, visitor) is not None

    def is_shown(config: Config) -> bool:
        return config.widget.enabled and not on_page(config.widget.hidden_on, page.page)

    tracking = visitor.is_tracked(resolved.config.widget, page.consent)
    if is_stored or (tracking and visitor.uncounted == "staff"):
        leave_uncounted(services, visitor)
    if tracking and visitor.counts and is_shown(resolved.config):
        _note_view(services, visitor, resolved.config, facts)

    with services.db.read() as db:
        client, resolved = visitor.setting(services, db)
        config, widget = resolved.config, resolved.config.widget
        thread = load_thread(db, visitor, client, config)
        facts = facts | (_profile(db, visitor) or {})
    language = _language(page.languages, config)
    words = languages()[language].widget
    facts = {name.removeprefix("team_"): value for name, value in facts.items()}
    facts["returning"] = "yes" if page.returning else "no"
    place = Place(page.page, page.title, language, facts)
    answerer = Answerer(services, client, resolved)
    openers = choose_openers(answerer, visitor, place) if is_shown(config) else []
    looks = looks_of(client.name, config, language)
    return Setup(
        token=visitor.token,
        visitor_id=visitor.ref,
        shown=is_shown(config),
        tracking=tracking,
        simulated=visitor.site.simulated,
        language=language,
        words=words,
        **looks,
        form=usual_form(config),
        details=config.demo.details,
        hands_over=config.review.on_request,
        invite=Invitations(
            after_seconds=widget.invite_after_seconds,
            at_scroll=widget.invite_at_scroll,
            on_exit=widget.invite_on_exit,
            from_page=widget.invite_from_page,
            per_visit=widget.invites_per_visit,
            pause_hours=widget.invite_pause_hours,
            on_phones=widget.invite_on_phones,
        ),
        openers=[offer(visitor, question) for question in openers],
        thread=thread,
        warnings=warnings,
    )


def report_conversion(services: Services, visitor: Visitor, *, consent: bool | None) -> None:
    """The page says that the visitor has signed up or bought. Without a chat, that is no matter."""
    with services.db.read() as db:
        client, resolved = visitor.setting(services, db)
        chatted = latest_conversation(db, client, visitor.ref)
    if chatted and visitor.is_tracked(resolved.config.widget, consent):
        site_events.report_conversion(services, visitor.site.actor, client.slug, visitor.ref)
