"""The ways that conversations take: from the first intent, through agents, to an outcome."""

from collections import Counter, defaultdict
from typing import Literal, get_args

import numpy as np
from pydantic import BaseModel

from core import csv_files
from core.analytics.columns import Array, Columns
from core.analytics.course import JOIN
from core.analytics.figures import SUBSETS
from core.analytics.packs import NONE

Outcome = Literal["converted", "person", "resolved", "unanswered"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


class Path(BaseModel):
    intent: str
    agents: list[str]
    """The first three that worked on it. Small talk has none."""
    conversations: int
    outcomes: dict[Outcome, int]
    """Each conversation has the first of these that applies to it."""
    simulated: bool

    @property
    def route(self) -> str:
        return JOIN.join(self.agents) or NONE


def outcome_codes(talks: Columns) -> Array:
    """Positions in OUTCOMES."""
    applies = [SUBSETS[name](talks) for name in ("converted", "person", "resolved")]
    return np.select(applies, [0, 1, 2], 3)


def read_paths(talks: Columns) -> list[Path]:
    """Of the conversations that Signalbox handled, the commonest first."""
    talks = talks.take(SUBSETS["handled"](talks))
    intents, routes = talks.labels["intent"], talks.labels["route"]
    shape = (len(intents) or 1, len(routes) or 1, len(OUTCOMES), 2)
    parts = (talks["intent"], talks["route"], outcome_codes(talks), talks["simulated"])
    cells, counts = np.unique(np.ravel_multi_index(parts, shape), return_counts=True)
    found: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for intent, route, outcome, simulated, count in zip(
        *np.unravel_index(cells, shape), counts.tolist(), strict=True
    ):
        tally = found[intents[intent], routes[route]]
        tally.update({OUTCOMES[outcome]: count, "all": count, "simulated": int(simulated)})
    paths = [
        Path(
            intent=intent,
            agents=[] if route == NONE else route.split(JOIN),
            conversations=tally["all"],
            outcomes={name: tally[name] for name in OUTCOMES},
            simulated=bool(tally["simulated"]),
        )
        for (intent, route), tally in found.items()
    ]
    return sorted(paths, key=lambda path: (-path.conversations, path.intent, path.agents))


def as_csv(paths: list[Path]) -> bytes:
    rows = [
        [one.intent, one.route, one.conversations, *one.outcomes.values(), one.simulated]
        for one in paths
    ]
    header = ["intent", "route", "conversations", *OUTCOMES, "simulated"]
    return csv_files.write([header, *([str(cell) for cell in row] for row in rows)])
