"""Keeping running experiments sound while the config under them changes."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from sqlalchemy import Connection

from core.clients.registry import load_client
from core.config import cascade, checking, paths, reach
from core.config.cascade import Layer, Scope
from core.config.checking import Problems
from core.config.paths import Path, Values
from core.experiments.records import Design, Experiment, load_running


def scopes_of(db: Connection, client_id: int, design: Design) -> list[Scope]:
    """Every config that its variants are laid over."""
    own = Scope(client_id, design.site)
    return [own, *(scope for _, scope in reach.scopes_below(db, own))]


def layers_of(db: Connection, scope: Scope) -> list[Layer]:
    return [cascade.load_layer(db, link) for link in scope.chain()]


def _overlays(designs: Sequence[Design]) -> Iterator[tuple[str, Values]]:
    """Each variant alone, and with each variant of another experiment."""
    named = [
        [(f"{one.name} of “{design.name}”", one.values) for one in design.variants if one.settings]
        for design in designs
    ]
    for variants in named:
        yield from variants
    for some, others in combinations(named, 2):
        for (name, values), (other, more) in product(some, others):
            yield f"{name} together with {other}", values | more


def misfit(layers: Sequence[Layer], designs: Sequence[Design], edited: Collection[Path]) -> str:
    """What would be wrong for some visitor of these experiments. Empty if nothing is."""
    for name, values in _overlays(designs):
        _, problems = checking.examine([*layers, Layer("variant", 0, values)], [*edited, *values])
        if problems:
            return f"The variant {name} would be invalid. {checking.describe(problems)}"
    return ""


def _problems_in(
    db: Connection, target: Scope, running: Sequence[Experiment], scope: Scope, values: Values
) -> Problems:
    before = layers_of(db, target)
    after = [replace(one, values=values) if one.name == scope.layer else one for one in before]
    if checking.examine(after, [])[0] is None:
        return {}
    edited = paths.differing(cascade.merge(before).values, cascade.merge(after).values)
    whose = "" if scope.client_id else f" of {load_client(db, running[0].client_id).slug}"
    problems = {
        path: f"It is under test in the experiment “{one.design.name}”{whose}, whose control "
        "would change. Stop that first."
        for one in running
        for path in one.design.tested
        if path in edited
    }
    if edited and not problems and (said := misfit(after, [one.design for one in running], ())):
        blamed = next((path for path in edited if path in values), edited[0])
        problems[blamed] = f"{said} Stop that experiment{whose} first."
    return problems


def publish_problems(db: Connection, scope: Scope, values: Values) -> Problems:
    """Why the layer may not become `values` while the experiments that it reaches run."""
    reached: dict[Scope, list[Experiment]] = {}
    for experiment in load_running(db, scope.client_id):
        for target in scopes_of(db, experiment.client_id, experiment.design):
            if scope in target.chain():
                reached.setdefault(target, []).append(experiment)
    problems: Problems = {}
    for target, running in reached.items():
        problems = _problems_in(db, target, running, scope, values) | problems
    return problems
