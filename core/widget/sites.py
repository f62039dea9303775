"""A site's public key and origins, and the snippet that embeds its widget."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape

from sqlalchemy import Connection, bindparam, insert, select, update

from core import ids, limits
from core.accounts import audit
from core.accounts.access import SYSTEM, Actor, Right, Role
from core.clients import registry
from core.clients.registry import Client
from core.clients.tables import clients, sites
from core.errors import NotFoundError
from core.services import Services
from core.widget.origins import read_origins
from core.widget.tables import widget_sites

USUAL_SITE = "website"
SAMPLE_SITE = "sample"

_SITES = (
    select(
        *widget_sites.c["site_id", "client_id", "key", "secret", "origins", "simulated"],
        clients.c.slug.label("client"),
        sites.c.slug,
        (sites.c.archived | clients.c.archived).label("archived"),
    )
    .join_from(widget_sites, sites)
    .join(clients, clients.c.id == sites.c.client_id)
    .order_by(sites.c.id)
)
_BY_KEY = _SITES.where(widget_sites.c.key == bindparam("key"))


@dataclass(frozen=True)
class WidgetSite:
    site_id: int
    client_id: int
    client: str
    slug: str
    key: str
    secret: str = field(repr=False)
    origins: list[str]
    simulated: bool
    archived: bool

    @property
    def actor(self) -> Actor:
        """In whose name a visitor's request is carried out, once its token has been checked."""
        return Actor("widget", Role.OPERATOR, [self.client_id])

    def sign(self, *parts: str) -> str:
        message = "\n".join(parts).encode(errors="replace")
        return hmac.new(self.secret.encode(), message, hashlib.sha256).hexdigest()[:32]

    def snippet(self, console_url: str) -> str:
        source = escape(f"{console_url.rstrip('/')}/api/widget.js")
        return f'<script async src="{source}" data-key="{self.key}"></script>'


def site_with_key(services: Services, key: str) -> WidgetSite:
    key = limits.check_text(key, "The site key", limits.NAME_CHARS)
    with services.db.read() as db:
        row = db.execute(_BY_KEY, {"key": key}).mappings().first()
    if row is None or row["archived"]:
        raise NotFoundError("No site has this key. Copy the snippet from the Widget page again.")
    return WidgetSite(**row)


def _sites_of(db: Connection, client: Client) -> dict[str, WidgetSite]:
    rows = db.execute(_SITES.where(sites.c.client_id == client.id)).mappings()
    return {row["slug"]: WidgetSite(**row) for row in rows}


def list_widget_sites(services: Services, actor: Actor, slug: str) -> list[WidgetSite]:
    """Those that have a key, oldest first."""
    with services.db.read() as db:
        return list(_sites_of(db, registry.find_client(db, actor, Right.TUNE, slug)).values())


def get_widget_site(services: Services, actor: Actor, slug: str, site: str) -> WidgetSite:
    for one in list_widget_sites(services, actor, slug):
        if one.slug == site:
            return one
    raise NotFoundError(
        f"The client {slug!r} has no widget for a site {site!r}. "
        "Set one up on the Widget page or with `signalbox site origins`."
    )


def _new_key() -> str:
    return f"site_{secrets.token_hex(12)}"


def set_up_site(
    services: Services,
    actor: Actor,
    slug: str,
    site: str,
    origins: Iterable[str],
    *,
    simulated: bool = False,
) -> WidgetSite:
    """Replace the site's origins. The site and its key are made if need be."""
    with services.db.write() as db:
        client = registry.find_client(db, actor, Right.TUNE, slug)
        listed = read_origins(origins)
        registry.ensure_site(db, actor, client, site, Right.TUNE)
        if known := _sites_of(db, client).get(site):
            its = widget_sites.c.site_id == known.site_id
            db.execute(update(widget_sites).where(its).values(origins=listed))
        else:
            named = select(sites.c.id).where(sites.c.client_id == client.id, sites.c.slug == site)
            db.execute(
                insert(widget_sites).values(
                    site_id=db.scalar(named),
                    client_id=client.id,
                    key=_new_key(),
                    secret=ids.new_secret(),
                    origins=listed,
                    simulated=simulated,
                )
            )
        if not known or known.origins != listed:
            detail = f"{site}: {', '.join(listed) or 'none'}"
            audit.record(db, actor, "Set widget origins", detail, client.id)
        return _sites_of(db, client)[site]


def add_sample_site(services: Services, slug: str) -> str:
    """For a demo client. Gives the path of its sample page, whose chats are simulated traffic."""
    set_up_site(services, SYSTEM, slug, SAMPLE_SITE, [], simulated=True)
    return sample_path(slug)


def sample_site(services: Services, slug: str | None = None) -> WidgetSite:
    """That client's, or else the first. It is public, so a real client reads as none at all."""
    with services.db.read() as db:
        for row in db.execute(_SITES.where(widget_sites.c.simulated)).mappings().all():
            if slug in {None, row["client"]} and not row["archived"]:
                return WidgetSite(**row)
    raise NotFoundError("There is no such sample site. `signalbox demo add` adds some.")


def sample_path(slug: str) -> str:
    return f"/api/sample/{slug}/"
