"""Who is asking. A visitor's token is signed, so nothing is stored to hand one out."""

import hmac
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection

from core import ids
from core.accounts.access import Actor, Right
from core.clients.registry import Client, load_client
from core.config import cascade
from core.config.cascade import Resolved
from core.config.widget import Widget
from core.conversations.records import Channel
from core.errors import ForbiddenError, UnauthenticatedError
from core.experiments.enrolling import resolve_visitor
from core.services import Services
from core.widget.origins import is_listed
from core.widget.sites import WidgetSite

Uncounted = Literal["staff", "crawler"]


@dataclass(frozen=True)
class Visitor:
    site: WidgetSite
    token: str
    address: str
    channel: Channel = "widget"
    uncounted: Uncounted | None = None

    @property
    def ref(self) -> str:
        """Their visitor_id and conversation_id. Staff see it, and cannot get the token from it."""
        return f"web-{ids.digest(self.token)[:20]}"

    def is_tracked(self, widget: Widget, consent: bool | None) -> bool:
        """A page that says no is obeyed whatever the setting."""
        return not widget.require_consent if consent is None else consent

    @property
    def counts(self) -> bool:
        return self.channel != "playground" and not self.uncounted

    def setting(
        self, services: Services, db: Connection, *, exposed: bool = False
    ) -> tuple[Client, Resolved]:
        """Their client, and its config under their variants."""
        client = load_client(db, self.site.client_id)
        if self.channel != "widget":
            return client, cascade.resolve(services, db, cascade.Scope(client.id, self.site.slug))
        expose: Literal["view"] | None = "view" if exposed else None
        return client, resolve_visitor(services, db, client, self.site.slug, self.ref, expose)


def channel_for(site: WidgetSite, origin: str, *, own_page: bool, person: Actor | None) -> Channel:
    """Beside a site's origins, only Signalbox's own sample page and preview may use its key."""
    if site.simulated and (own_page or is_listed(origin, site.origins)):
        return "demo"
    if own_page and person and person.may(Right.TUNE) and person.covers([site.client_id]):
        return "playground"
    if is_listed(origin, site.origins):
        return "widget"
    raise ForbiddenError(
        f"The widget does not work from {origin[:200] or 'a request without an Origin header'}. "
        "Add the site's address on the Widget page."
    )


def new_token(site: WidgetSite) -> str:
    secret = ids.new_secret()
    return f"{secret}.{site.sign('token', secret)}"


def is_token(site: WidgetSite, token: str) -> bool:
    secret, _, signature = token.partition(".")
    return token.isascii() and hmac.compare_digest(signature, site.sign("token", secret))


def check_token(site: WidgetSite, token: str) -> str:
    if not is_token(site, token):
        raise UnauthenticatedError(
            "Send the token that `start` gave for this site, as `Authorization: Bearer TOKEN`."
        )
    return token
