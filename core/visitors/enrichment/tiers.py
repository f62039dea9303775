"""The five places where a visitor is looked up, cheapest first."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from urllib.parse import quote

import maxminddb
from sqlalchemy import delete, insert, select

from core import clock, http, limits
from core.config.enrichment import Enrichment
from core.deadline import Deadline
from core.services import Services
from core.settings import Settings
from core.storage.database import lock
from core.visitors.accounts import account_by_host, account_by_name
from core.visitors.domains import company_of
from core.visitors.facts import Fact, Profile, Tier
from core.visitors.tables import cached_companies

CACHED_FOR = timedelta(days=30)
_PROVIDER_FIELDS = {"company": "name", "team_size": "size", "industry": "industry"}
_cached = cached_companies.c


class TierError(Exception):
    """Its text is shown to people."""


@dataclass(frozen=True)
class Lookup:
    services: Services
    client_id: int
    seconds: float
    email: str
    company: str
    """As a person named it."""
    address: str

    @property
    def domain(self) -> str:
        """Empty for a personal mailbox."""
        return company_of(self.email).get("domain", "") if self.email else ""


def _facts(values: Mapping[str, Any], tier: Tier, confidence: float) -> Profile:
    texts = {
        field: limits.UNSTORABLE.sub("", str(value)).strip()[: limits.NAME_CHARS]
        for field, value in values.items()
        if type(value) in {str, int}
    }
    now = clock.now()
    return {
        field: Fact(value=value, source="enrichment", confidence=confidence, at=now, tier=tier)
        for field, value in texts.items()
        if value
    }


def _dig(record: Any, path: str) -> Any:
    for key in path.split("."):
        record = record.get(key) if isinstance(record, dict) else None
    return record


def cached(lookup: Lookup) -> dict[str, str] | None:
    query = select(_cached.facts).where(
        _cached.client_id == lookup.client_id,
        _cached.domain == lookup.domain,
        _cached.created_at > clock.now() - CACHED_FOR,
    )
    with lookup.services.db.read() as db:
        found: dict[str, str] | None = db.scalar(query)
    return found


def _from_cache(lookup: Lookup) -> Profile:
    """The client's own list knows better than a provider did."""
    found = cached(lookup) or {}
    listed = _from_accounts(lookup) if found else {}
    return _facts({field: found[field] for field in found.keys() - listed}, "cache", 0.7)


def _from_accounts(lookup: Lookup) -> Profile:
    with lookup.services.db.read() as db:
        host = lookup.email.rpartition("@")[2]
        if lookup.domain and (found := account_by_host(db, lookup.client_id, host)):
            return _facts(found, "accounts", 0.9)
        return _facts(account_by_name(db, lookup.client_id, lookup.company), "accounts", 0.6)


def _from_domain(lookup: Lookup) -> Profile:
    return _facts(company_of(lookup.email), "domain", 0.5)


def _from_ip(lookup: Lookup) -> Profile:
    try:
        with maxminddb.open_database(str(lookup.services.settings.ip_database)) as database:
            too_new = ":" in lookup.address and database.metadata().ip_version == 4
            record = None if too_new else database.get(lookup.address)
    except (OSError, maxminddb.InvalidDatabaseError) as error:
        raise TierError(f"The IP database cannot be read ({type(error).__name__}).") from None
    traits = _dig(record, "traits") or record
    place = {name: _dig(record, f"{name}.names.en") for name in ("country", "city")}
    # Where the organization is the carrier, the visitor is only its customer.
    owner = _dig(traits, "organization")
    company = {"company": None if owner == _dig(traits, "isp") else owner}
    return _facts(place, "ip", 0.6) | _facts(company, "ip", 0.3)


def _ask_provider(settings: Settings, domain: str, seconds: float) -> Any:
    assert settings.enrichment_url
    url = settings.enrichment_url.get_secret_value().replace("{domain}", quote(domain, safe=""))
    key = settings.enrichment_key
    headers = {"Authorization": f"Bearer {key.get_secret_value()}"} if key else {}
    try:
        reply = http.request("GET", url, headers, Deadline.after(seconds))
        if reply.status == 200:
            return json.loads(reply.body)
    except http.HttpError as error:
        raise TierError(str(error)) from None
    except (ValueError, RecursionError):
        raise TierError("Its reply was not JSON.") from None
    if reply.status not in {204, 404}:
        raise TierError(f"It answered with status {reply.status}.")
    return None


def _from_provider(lookup: Lookup) -> Profile:
    settings = lookup.services.settings
    record = _ask_provider(settings, lookup.domain, lookup.seconds)
    paths = dict([*_PROVIDER_FIELDS.items(), *settings.enrichment_fields.items()])
    found = _facts({field: _dig(record, path) for field, path in paths.items()}, "provider", 0.7)
    key = {"client_id": lookup.client_id, "domain": lookup.domain}
    values = {field: fact.value for field, fact in found.items()}
    with lookup.services.db.write() as db:
        lock(db, f"company/{lookup.client_id}/{lookup.domain}")
        db.execute(delete(cached_companies).filter_by(**key))
        db.execute(insert(cached_companies).values(**key, facts=values, created_at=clock.now()))
    return found


LOOKUPS: dict[Tier, Callable[[Lookup], Profile]] = {
    "cache": _from_cache,
    "accounts": _from_accounts,
    "domain": _from_domain,
    "ip": _from_ip,
    "provider": _from_provider,
}


def why_off(tier: Tier, settings: Settings, config: Enrichment) -> str | None:
    optional = {
        "ip": (settings.ip_database, "SIGNALBOX_IP_DATABASE", config.use_ip_database),
        "provider": (settings.enrichment_url, "SIGNALBOX_ENRICHMENT_URL", config.use_provider),
    }
    given, variable, wanted = optional.get(tier, (True, "", True))
    if not given:
        return f"An admin has not set {variable}."
    return None if wanted else "Switch it on in Config, under Enrichment."


def applies(tier: Tier, lookup: Lookup) -> bool:
    """Whether it has anything to go by. Only then does it count towards the hit rate."""
    if tier == "provider":
        return bool(lookup.domain) and cached(lookup) is None
    needs = {"cache": lookup.domain, "accounts": lookup.domain or lookup.company}
    return bool((needs | {"domain": lookup.email, "ip": lookup.address})[tier])
