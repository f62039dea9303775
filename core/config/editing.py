"""Reading and changing one layer."""

import json
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from sqlalchemy import Connection, insert, select

from core import clock
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients import registry
from core.clients.registry import Client
from core.clients.tables import clients, sites
from core.config import cascade, paths
from core.config.cascade import Layer, Resolved, Scope
from core.config.paths import Path, Values
from core.config.schema import Config
from core.config.tables import config_versions
from core.errors import ConflictError, InvalidError
from core.intents.tables import intent_examples
from core.services import Services
from core.storage.database import lock


def _find_scope(db: Connection, actor: Actor, slug: str | None, site: str | None) -> Scope:
    actor.require(Right.TUNE)
    if slug is None:
        if site is not None:
            raise InvalidError("A site belongs to a client. Name the client too.")
        return Scope()
    client = registry.find_client(db, actor, Right.TUNE, slug)
    return Scope(client.id, None if site is None else registry.find_site(db, client, site).slug)


def read_config(
    services: Services, actor: Actor, slug: str | None = None, site: str | None = None
) -> Resolved:
    with services.db.read() as db:
        return cascade.resolve(services, db, _find_scope(db, actor, slug, site))


def _scopes_below(db: Connection, scope: Scope) -> Iterator[tuple[str, Scope]]:
    if scope.site:
        return
    of_sites = select(clients.c.id, clients.c.slug, sites.c.slug.label("site")).join(sites)
    if scope.client_id:
        of_sites = of_sites.where(clients.c.id == scope.client_id)
    else:
        for client_id, slug in db.execute(select(clients.c.id, clients.c.slug)).all():
            yield f"client {slug}", Scope(client_id)
    for row in db.execute(of_sites).all():
        yield f"site {row.site} of {row.slug}", Scope(row.id, row.site)


def _validated(db: Connection, scope: Scope, draft: Layer) -> tuple[Values, Config]:
    """The draft's typed values and resulting config, if every config it reaches stays valid."""

    def merged(target: Scope) -> Resolved:
        return cascade.merge(
            [draft if link == scope else cascade.load_layer(db, link) for link in target.chain()]
        )

    resolved = merged(scope)
    values = resolved.values
    for name, below in _scopes_below(db, scope):
        try:
            merged(below)
        except InvalidError as error:
            raise InvalidError(f"This would break the config of {name}. {error}") from None
    if padded := draft.values.keys() - values.keys():
        raise InvalidError(f"{paths.dotted(min(padded))!r} has spaces around a name.")
    return {path: values[path] for path in draft.values}, resolved.config


def _check_new_intents(db: Connection, scope: Scope, before: Config, after: Config) -> None:
    """A reply or a specialist for a misspelled intent would be stored, and never used."""
    ruleless = [
        name
        for name, intent in after.intents.items()
        if name not in before.intents and not (intent.phrases or intent.patterns)
    ]
    ruleless += after.listed_intents.keys() - {*before.listed_intents, *after.intents}
    if not ruleless or scope.client_id is None:
        return
    query = select(intent_examples.c.intent).where(intent_examples.c.client_id == scope.client_id)
    taught = {name.casefold(): name for name in db.scalars(query.distinct())}
    for name in ruleless:
        if taught and name not in taught.values():
            close = get_close_matches(name.casefold(), taught, n=1, cutoff=0.5)
            hint = f"Did you mean {taught[close[0]]!r}? " if close else ""
            raise InvalidError(
                f"This client has no intent {name!r}. {hint}"
                "A new intent first needs phrases, patterns or imported examples."
            )


def _describe(before: Values, after: Values) -> str:
    def show(values: Values, path: Path) -> str:
        return json.dumps(values[path], ensure_ascii=False)[:200] if path in values else "inherited"

    return "; ".join(
        f"{paths.dotted(path)}: {show(before, path)} → {show(after, path)}"
        for path in sorted(before.keys() | after.keys())
        if before.get(path) != after.get(path)
    )


def _insert(db: Connection, actor: Actor, scope: Scope, version: int, values: Values) -> None:
    db.execute(
        insert(config_versions).values(
            scope=scope.key,
            version=version,
            client_id=scope.client_id,
            overrides=paths.nest(values),
            author=actor.name,
            created_at=clock.now(),
        )
    )


def start_client_layer(db: Connection, actor: Actor, client: Client, overrides: Any) -> None:
    if overrides:
        lock(db, "config")
        scope, draft = Scope(client.id), Layer("client", 1, paths.flatten(overrides))
        values, _ = _validated(db, scope, draft)
        _insert(db, actor, scope, 1, values)


def move_intent(
    db: Connection,
    actor: Actor,
    client: Client,
    name: str,
    new_name: str | None,
    *,
    merge: bool = False,
) -> None:
    """In the client's and its sites' layers. None drops its settings.

    Otherwise its rules move and the rest is copied, since the live classifier still gives `name`.
    """
    lock(db, "config")
    own = Scope(client.id)
    for scope in [own, *(site for _, site in _scopes_below(db, own))]:
        layer = cascade.load_layer(db, scope)
        values = dict(layer.values)
        for path in [path for path in values if paths.under(path, ("intents", name))]:
            is_rule = path[2] in {"phrases", "patterns"}
            value = values.pop(path) if is_rule or new_name is None else values[path]
            if new_name and is_rule:
                moved = ("intents", new_name, path[2])
                before = cascade.merge([cascade.load_layer(db, link) for link in scope.chain()])
                values[moved] = list(dict.fromkeys([*before.values.get(moved, []), *value]))
            elif new_name and not merge:
                values["intents", new_name, path[2]] = value
        for path, served in layer.values.items():
            if path[::2] == ("specialists", "intents") and name in served and not merge:
                values[path] = [*served, new_name] if new_name else [i for i in served if i != name]
        if values != layer.values:
            values, _ = _validated(db, scope, Layer(scope.layer, layer.version + 1, values))
            _insert(db, actor, scope, layer.version + 1, values)


def edit_config(
    services: Services,
    actor: Actor,
    slug: str | None = None,
    site: str | None = None,
    *,
    changes: Mapping[Path, Any] | None = None,
    inherit: Sequence[Path] = (),
    based_on: int | None = None,
    add_site: bool = False,
) -> int:
    """Save the layer's next version and return its number.

    `based_on` is the version that the editor saw: the save is refused if there is a newer one.
    """
    with services.db.write() as db:
        if add_site and slug is not None and site is not None:
            registry.ensure_site(db, actor, registry.find_client(db, actor, Right.TUNE, slug), site)
        lock(db, "config")
        scope = _find_scope(db, actor, slug, site)
        if scope.client_id is None:
            actor.require_cover(None)
        current = cascade.load_layer(db, scope)
        if based_on is not None and based_on != current.version:
            latest = (
                config_versions.c.scope == scope.key,
                config_versions.c.version == current.version,
            )
            author = db.scalar(select(config_versions.c.author).where(*latest)) or "Somebody"
            raise ConflictError(
                f"{author} saved version {current.version} of this layer while you were editing "
                f"version {based_on}. Nothing was overwritten."
            )

        values = {
            path: value
            for path, value in current.values.items()
            if not any(paths.under(path, group) for group in inherit)
        }
        for path, value in (changes or {}).items():
            values |= paths.flatten(value, path)
        values, after = _validated(db, scope, Layer(scope.layer, current.version + 1, values))
        if values == current.values:
            return current.version
        _check_new_intents(db, scope, cascade.resolve(services, db, scope).config, after)

        _insert(db, actor, scope, current.version + 1, values)
        where = f"site {scope.site}" if scope.site else scope.layer
        detail = _describe(current.values, values)
        audit.record(db, actor, f"Changed {where} config", detail, scope.client_id)
        return current.version + 1
