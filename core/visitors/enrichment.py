"""The company behind a work email address. It runs as a job and calls no outside service."""

from functools import cache

from core.services import Services
from core.settings import DATA
from core.visitors.profiles import learn, load_profile

# Under a two-letter country code these are registries, as in acme.co.uk and acme.com.au.
_REGISTRIES = {"ac", "co", "com", "edu", "go", "gob", "gouv", "gov", "net", "or", "org", "web"}


@cache
def _mailbox_providers() -> frozenset[str]:
    lines = (DATA / "mailbox_providers.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(name for line in lines if not line.startswith("#") for name in line.split())


def company_of(email: str) -> dict[str, str]:
    """Profile facts, or none for a personal mailbox."""
    labels = email.rpartition("@")[2].lower().split(".")
    kept = 3 if len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in _REGISTRIES else 2
    name, *suffix = labels[-kept:]
    if name in _mailbox_providers():
        return {}
    return {"company": name.replace("-", " ").title(), "domain": ".".join([name, *suffix])}


def enrich_visitor(services: Services, visitor_id: str) -> None:
    with services.db.write() as db:
        if email := load_profile(db, int(visitor_id)).get("email"):
            learn(db, int(visitor_id), company_of(email.value), "enrichment")
