"""What a change of config would have done to a client's recent conversations. It writes nothing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import Any

from core import limits
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.config import cascade, checking, editing, paths
from core.config.cascade import LayerName, Resolved, Scope
from core.config.paths import Path, Values
from core.errors import InvalidError
from core.progress import Progress
from core.replay.caveats import caveats
from core.replay.imported import imported_talks, recent_transcripts
from core.replay.report import Changed, Preview
from core.replay.stored import StoredTalks, recent_conversations
from core.replay.talks import Talk
from core.services import Services
from graphs.replay.keeping import Keeper
from graphs.replay.playing import Player, Replayed
from graphs.replay.working import Staff

_Played = Sequence[Replayed]


def _drafted(published: Resolved, layer: LayerName, values: Values) -> Resolved:
    (before,) = (one.values for one in published.layers if one.name == layer)
    layers = [replace(one, values=values) if one.name == layer else one for one in published.layers]
    upto = layers[: cascade.ORDER.index(layer)]
    if problems := checking.examine_edit(upto, before)[1]:
        raise InvalidError(checking.describe(problems))
    return cascade.merge(layers)


def _add(found: Preview, talk: Talk, before: _Played, after: _Played) -> None:
    found.turns += len(before)
    found.sample.conversations += 1
    found.sample.imported += talk.channel is None
    found.sample.simulated += talk.channel == "demo"
    found.sample.in_experiment += talk.in_experiment
    first = True
    for published, drafted in zip(before, after, strict=True):
        said, old, new = published.said, published.decision, drafted.decision
        found.before[old.counts_as] += 1
        found.after[new.counts_as] += 1
        found.drifted += old.drifts_from(said)
        if (old.kind, old.source) != (new.kind, new.source):
            listed = found.other_replies if old.kind == new.kind else found.changed
            where = (said.turn_id, talk.id, said.message_id, talk.ref, talk.channel)
            sides = (published.with_reply(), drafted.with_reply())
            listed.append(Changed(*where, said.text, *sides, first))
            first = False


def _compare(found: Preview, talk: Talk, published: Player, draft: Player, keeper: Keeper) -> None:
    embedding = cache(published.services.embedding)
    known = keeper.known_of(talk)
    if published.saw(talk):
        # Most conversations go under the draft just as they really went, and need no second replay.
        drafted = dict(known)
        after = list(draft.play(talk, drafted, embedding))
        same = all(
            (one.said.action, one.said.source) == (one.decision.action, one.decision.source)
            for one in after
        )
        _add(found, talk, after if same else list(published.play(talk, known, embedding)), after)
        keeper.keep({turn: one for turn, one in drafted.items() if turn not in known})
        return
    before = list(published.play(talk, known, embedding))
    as_published, costly = dict(known), bool(embedding.cache_info().currsize)
    _add(found, talk, before, list(draft.play(talk, known, embedding)))
    only_drafted = {turn: one for turn, one in known.items() if turn not in as_published}
    keeper.keep(only_drafted | (as_published if costly else {}))


def preview(
    services: Services,
    actor: Actor,
    slug: str,
    site: str | None,
    layer: LayerName,
    values: Values,
    *,
    most: int = limits.REPLAYED_TURNS,
    progress: Progress | None = None,
) -> Preview:
    """`values` is all that the layer would hold. A site limits the replay to its conversations.

    The conversations of the last `most` turns are replayed whole, and then imported ones.
    """
    if not 1 <= most <= limits.REPLAYED_TURNS_AT_MOST:
        raise InvalidError(f"A replay takes 1 to {limits.REPLAYED_TURNS_AT_MOST:,} turns.")
    with services.db.read() as db:
        site = editing.find_scope(db, actor, slug, site).site
        client = find_client(db, actor, Right.TUNE, slug)
        own = recent_conversations(db, client, site, most)
        imported = recent_transcripts(db, client, most - sum(own.values()))

    @cache
    def published(at: str | None) -> Resolved:
        with services.db.read() as db:
            return cascade.resolve(services, db, Scope(client.id, at))

    @cache
    def drafted(at: str | None) -> Resolved:
        reached = layer != "site" or at == site
        return _drafted(published(at), layer, values) if reached else published(at)

    edited = paths.differing(published(site).values, drafted(site).values)
    staff = Staff(has_model=bool(services.settings.model))
    sides: Sequence[Callable[[str | None], Resolved]] = (published, drafted)
    old, new = (Player(services, client, side, staff) for side in sides)
    found, keeper = Preview(), services.cache.get("replayed", None, Keeper)
    sizes, done = own | imported, 0
    total = sum(sizes.values())
    stored = StoredTalks(services, client).read(list(own))
    for talk in chain(stored, imported_talks(services, list(imported), site)):
        _compare(found, talk, old, new, keeper)
        done += sizes[talk.id]
        if progress:
            progress(done, total)
    found.caveats = caveats(found, edited, stood_in=staff.stood_in)
    return found


def preview_changes(
    services: Services,
    actor: Actor,
    slug: str,
    site: str | None,
    changes: Mapping[Path, Any],
    inherit: Sequence[Path] = (),
    **more: Any,
) -> Preview:
    """Of what `editing.edit_config` would publish."""
    layer = editing.read_config(services, actor, slug, site).layers[-1]
    values = editing.with_changes(layer.values, changes, inherit)
    return preview(services, actor, slug, site, layer.name, values, **more)
