"""How an experiment stands, in tags and colours."""

from core.experiments.judging import Analysis
from core.experiments.records import Experiment
from core.experiments.results import Results
from pages.parts import draw


def tags(experiment: Experiment) -> None:
    status: dict[str, draw.Tag] = {
        "draft": ("Draft", "plain"),
        "running": (f"Running on {100 * experiment.coverage:g}%", "good"),
        "stopped": ("Stopped", "plain"),
        "promoted": (f"Promoted {experiment.promoted}", "good"),
        "rolled_back": ("Rolled back", "plain"),
    }
    site = experiment.design.site
    draw.tags(
        status[experiment.status],
        (f"Site {site}", "plain") if site else None,
        ("Simulated", "info") if experiment.simulated else None,
    )


def tone(analysis: Analysis) -> draw.Tone:
    if analysis.winner:
        return "good"
    return "bad" if any(one.verdict != "undecided" for one in analysis.comparisons) else "plain"


def verdict(found: Results) -> None:
    mixed = found.breaches() and tone(found.primary) != "bad"
    draw.notice(found.summary, "warn" if mixed else tone(found.primary))
