"""The table that every figure comes from, so that anybody can work them out again."""

from collections.abc import Iterator

import numpy as np

from core import csv_files
from core.accounts.access import Actor
from core.analytics.keys import moment_of
from core.experiments.results import get_experiment, observe_experiment
from core.services import Services


def export_visitors(services: Services, actor: Actor, slug: str, key: str) -> bytes:
    """One row of sums for each visitor, who is named by a digest."""
    experiment = get_experiment(services, actor, slug, key)
    _, seen = observe_experiment(services, actor, slug, experiment)
    cohort, names = seen.cohort, [one.name for one in experiment.design.variants]
    sums = {name: seen.summed(name) for name in seen.columns}
    sums |= {"wrote": sums["conversations"] > 0, "ever_converted": sums["converted"] > 0}
    table = np.column_stack(list(sums.values()))

    def rows() -> Iterator[list[str]]:
        yield ["visitor", "variant", "exposed_at", *sums, "simulated"]
        for at in np.argsort(cohort.since, kind="stable"):
            yield [
                # With a letter in front, or a spreadsheet would round it.
                f"v{int(cohort.visitor[at]) % 2**64:016x}",
                names[cohort.arm[at]],
                moment_of(int(cohort.since[at])).isoformat(timespec="seconds"),
                *(f"{value:.12g}" for value in table[at].tolist()),
                str(experiment.simulated),
            ]

    return csv_files.write(rows())
