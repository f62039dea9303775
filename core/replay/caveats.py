"""What a replay cannot know."""

from collections.abc import Collection

from core.config import labels, paths
from core.config.paths import Path
from core.replay.report import Preview
from core.text import counted

_ALWAYS = [
    "Later messages were answers to the old replies. Only a conversation's first changed turn is "
    "one that the visitor would surely have written.",
    "No chat model is called, so changes to prompts are not replayed, and replies quote their "
    "sources where a model might word an answer.",
]
# The groups whose settings can change a decision that needs no chat model and no clock.
_REPLAYED = {
    *("languages", "routing", "knowledge", "interest", "signals", "intents", "specialists"),
    *("guard", "demo", "support", "review.after_unsure_turns", "review.on_no_answer"),
    *("review.on_request", "review.after_stalls", "review.offer_first"),
}
_FOR_THE_MODEL = {"prompt", "model", "temperature", "use_model"}
_NAMED = 6


def is_replayed(path: Path) -> bool:
    for_the_model = path[-1] in _FOR_THE_MODEL or path[-1].endswith("timeout_seconds")
    return not for_the_model and not _REPLAYED.isdisjoint({path[0], paths.dotted(path)})


def caveats(found: Preview, edited: Collection[Path], *, stood_in: bool) -> list[str]:
    said, sample = list(_ALWAYS), found.sample
    unseen = [f"“{labels.full_title(path)}”" for path in edited if not is_replayed(path)]
    if unseen:
        more = f" and {len(unseen) - _NAMED} more" * (len(unseen) > _NAMED)
        said.append(f"A replay shows no effect of {', '.join(unseen[:_NAMED])}{more}.")
    if any("escalate" in (one.before.action, one.after.action) for one in found.changed):
        said.append(
            "Nobody knows when a new review would have been answered. Messages after it wait with "
            "it until a person really did answer."
        )
    if stood_in:
        said.append(
            "Specialists that need a chat model or an outside source, or take orders or bookings, "
            "were not run. They are taken to do as they did then, or else to answer."
        )
    if found.drifted:
        said.append(
            f"Both sides are replays. In {counted(found.drifted, 'turn')}, the published config "
            "already decides otherwise than happened then: config, examples or knowledge have "
            "changed, or a chat model or an experiment had a say."
        )
    if sample.in_experiment:
        said.append(
            f"The experiment variants of {counted(sample.in_experiment, 'conversation')} are left "
            "out on both sides."
        )
    return said
