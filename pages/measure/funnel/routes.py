"""A Sankey diagram from first intents, through agents, to outcomes."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from streamlit.delta_generator import DeltaGenerator

from core.analytics.funnel import Funnel
from core.analytics.routes import Outcome, Path, as_csv, read_paths
from pages.measure.funnel import address, cells, charts
from pages.parts import draw
from pages.parts.draw import safe

OUTCOMES: dict[Outcome, tuple[str, str]] = {
    "converted": ("Converted", charts.TEAL),
    "person": ("Went to a person", "#d97706"),
    "resolved": ("Answered", "#6366f1"),
    "unanswered": ("Unanswered", charts.GREY),
}
_MOST_INTENTS = 8
_MOST_ROWS = 50
_MARGIN = {"l": 0, "r": 0, "t": 16, "b": 16}

Node = tuple[str, str, str]
"""Its column, name and colour."""


def _sankey(paths: Sequence[Path]) -> None:
    sizes: Counter[str] = Counter()
    for path in paths:
        sizes[path.intent] += path.conversations
    named = dict(sizes.most_common(_MOST_INTENTS))
    flows: Counter[tuple[Node, Node]] = Counter()
    for path in paths:
        # An agent has a node for each place in a route, or a return to it would draw a loop.
        way = [("intent", path.intent if path.intent in named else "other intents", "#64748b")]
        way += [(str(place), agent, charts.GREY) for place, agent in enumerate(path.agents)]
        for outcome, count in path.outcomes.items():
            flows += Counter(dict.fromkeys(pairwise([*way, ("end", *OUTCOMES[outcome])]), count))
    nodes = list(dict.fromkeys(node for ends in flows for node in ends))
    trace = {
        "type": "sankey",
        "valueformat": ",",
        "textfont": {"shadow": "none", "size": 13},
        "node": {
            "label": [charts.label(name) for _, name, _ in nodes],
            "color": [colour for *_, colour in nodes],
            "pad": 14,
            "thickness": 12,
            "line": {"width": 0},
        },
        "link": {
            "source": [nodes.index(source) for source, _ in flows],
            "target": [nodes.index(target) for _, target in flows],
            "value": list(flows.values()),
            "color": [charts.tint(target[2], 0.22) for _, target in flows],
        },
    }
    charts.show([trace], "Routes from first intent to outcome", 400, margin=_MARGIN)


def _row(path: Path) -> list[str]:
    way = {"intent": path.intent, "route": path.route, "show": "handled"}
    return [
        safe(path.intent),
        safe(" → ".join(path.agents) or "–"),
        cells.link(f"{path.conversations:,}", address.drill(**way)),
        *(
            cells.link(f"{count:,}", address.drill(outcome=name, **way)) if count else "0"
            for name, count in path.outcomes.items()
        ),
    ]


def show(funnel: Funnel, bar: DeltaGenerator) -> None:
    if not (paths := read_paths(funnel.facts.talks)):
        draw.empty(
            "No routes in this period", "Only conversations that Signalbox handled have one."
        )
        return
    with bar:
        cells.download(funnel, "routes", lambda: as_csv(paths))
    draw.muted("First intent → the first three agents that worked on it → outcome")
    _sankey(paths)
    header = ["First intent", "Agents", "Conversations", *(name for name, _ in OUTCOMES.values())]
    cells.table(header, map(_row, paths[:_MOST_ROWS]))
    draw.muted(
        f"These are the {_MOST_ROWS} commonest; the CSV has all. " * (len(paths) > _MOST_ROWS)
        + "Each conversation has the first outcome from the left that applies to it."
    )
