"""Putting a version in front of visitors: as a canary, for good, or back again."""

from sqlalchemy import Connection

from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import Client, change_client, find_client, load_client
from core.errors import ConflictError, InvalidError
from core.intents import gate
from core.intents.examples import load_examples
from core.intents.gate import Comparison
from core.intents.versions import load_version, load_versions
from core.services import Services
from core.storage.database import lock


def _compare(services: Services, client: Client, version: int) -> Comparison | None:
    new = load_version(services, client, version)
    if client.model_version in {None, version}:
        return None
    assert client.model_version
    with services.db.read() as db:
        examples = load_examples(db, client)
    live = load_version(services, client, client.model_version)
    return gate.compare(services, client, examples, live, new)


def compare_with_live(
    services: Services, actor: Actor, slug: str, version: int
) -> Comparison | None:
    """On today's golden examples. None if there is no other live version."""
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
    return _compare(services, client, version)


def make_live(db: Connection, client: Client, version: int) -> None:
    change_client(
        db,
        client,
        model_version=version,
        previous_version=client.model_version,
        canary_version=None,
        canary_share=None,
    )


def _still(db: Connection, before: Client, version: int | None) -> Client:
    lock(db, f"intents/{before.id}")
    client = load_client(db, before.id)
    kept = [None, *(one.version for one in load_versions(db, client))]
    if client.model_version != before.model_version or version not in kept:
        raise ConflictError(f"Version {client.model_version} went live meanwhile. Look again.")
    return client


def _admitted(services: Services, actor: Actor, slug: str, version: int, *, force: bool) -> Client:
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
    if version == client.model_version:
        raise InvalidError(f"Version {version} is live already.")
    comparison = _compare(services, client, version)
    if comparison and not comparison.passed and not force:
        raise InvalidError(f"Version {version} stays off. {comparison.describe()}")
    return client


def promote(
    services: Services, actor: Actor, slug: str, version: int, *, force: bool = False
) -> None:
    client = _admitted(services, actor, slug, version, force=force)
    with services.db.write() as db:
        make_live(db, _still(db, client, version), version)
        detail = f"version {version}{', forced' * force}"
        audit.record(db, actor, "Promoted intents", detail, client.id)


def start_canary(
    services: Services, actor: Actor, slug: str, version: int, share: float, *, force: bool = False
) -> None:
    if not 0 < share < 1:
        raise InvalidError("A canary's share is between 0 and 1, as in 0.1 for 10 %.")
    client = _admitted(services, actor, slug, version, force=force)
    with services.db.write() as db:
        change_client(db, _still(db, client, version), canary_version=version, canary_share=share)
        detail = f"version {version} on {share:.0%}{', forced' * force}"
        audit.record(db, actor, "Started intents canary", detail, client.id)


def roll_back(services: Services, actor: Actor, slug: str, seen: Client | None = None) -> int:
    """Ends the canary or, without one, returns to the version before. Gives the live version.

    With `seen`, the client as a page showed it, a double click does not undo itself.
    """
    with services.db.write() as db:
        client = _still(db, seen or find_client(db, actor, Right.TUNE, slug), None)
        find_client(db, actor, Right.TUNE, client.slug)
        if seen and seen.canary_version != client.canary_version:
            raise ConflictError("The canary changed meanwhile. Look again.")
        if client.canary_version and client.model_version:
            change_client(db, client, canary_version=None, canary_share=None)
            live, detail = client.model_version, f"ended the canary of {client.canary_version}"
        elif client.previous_version:
            live, detail = client.previous_version, f"to version {client.previous_version}"
            change_client(db, client, model_version=live, previous_version=None)
        else:
            raise InvalidError("There is no earlier live version. Promote the one that you want.")
        audit.record(db, actor, "Rolled intents back", detail, client.id)
    return live
