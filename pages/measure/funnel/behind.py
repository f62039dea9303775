"""The conversations behind a figure."""

from urllib.parse import urlencode

from pydantic import BaseModel, Field
from streamlit.delta_generator import DeltaGenerator

from core.analytics.course import JOIN
from core.analytics.drilling import EXPORTED, Drill, Talk, behind
from core.analytics.figures import Subset
from core.analytics.funnel import Funnel
from core.analytics.packs import NONE
from core.text import counted
from pages.measure.funnel import address, cells
from pages.measure.funnel.routes import OUTCOMES
from pages.parts import draw
from pages.parts.draw import safe

_AT_ONCE = 50
_SUBSETS: dict[Subset, str] = {
    "all": "All conversations",
    "engaged": "Engaged",
    "converted": "Converted",
    "handled": "Handled by Signalbox",
    "resolved": "Resolved alone",
    "person": "Went to a person",
    "informed": "Asked for information",
    "led_on": "Went on to a transaction",
    "led_to_sale": "Asked, then completed",
    "transacting": "Began a transaction",
    "transacted": "Ordered or booked",
}


class _Place(BaseModel):
    start: int = Field(0, ge=0, lt=2**31)


def _name(talk: Talk) -> str:
    if talk.conversation_id is None:
        return f"<small>{'No transcript' if talk.simulated else 'Transcript deleted'}</small>"
    if not talk.has_transcript:
        return f"{safe(talk.conversation_id)} <small>imported</small>"
    query = urlencode({"client": talk.client, "conversation": talk.conversation_id})
    return cells.link(talk.conversation_id, f"conversations?{query}")


def _row(talk: Talk, *, with_client: bool) -> list[str]:
    tags: dict[draw.Tag, bool] = {
        ("Converted", "good"): talk.converted,
        ("Person", "warn"): talk.person,
        ("Simulated", "info"): talk.simulated,
    }
    place = [talk.client] * with_client + [talk.site, talk.channel, talk.language]
    where = [one for one in place if one != NONE]
    return [
        f"{talk.started_at:%Y-%m-%d %H:%M}",
        _name(talk),
        *map(
            safe, (" · ".join(where), talk.intent, talk.route.replace(JOIN, " → "), talk.messages)
        ),
        "".join(draw.tag(*tag) for tag, holds in tags.items() if holds),
    ]


def _narrowing(drill: Drill) -> str:
    said = {
        "route": drill.route and drill.route.replace(JOIN, " → "),
        "outcome": drill.outcome and OUTCOMES[drill.outcome][0].lower(),
        "cohort of": drill.cohort,
        "week": drill.week if drill.cohort else None,
    }
    return "".join(f", {name} {value}" for name, value in said.items() if value is not None)


def show(funnel: Funnel, bar: DeltaGenerator) -> None:
    drill, start = address.read(Drill), address.read(_Place).start
    found = behind(funnel.selection, drill)
    with bar:
        address.choose("Show", "show", _SUBSETS, "all", 215)
        if 0 < len(found) <= EXPORTED:
            cells.download(funnel, "conversations", found.as_csv)
    draw.muted(
        f"{counted(len(found), 'conversation')} of {counted(found.visitors, 'visitor')}"
        f"{_narrowing(drill)}. Times are in {funnel.timezone}."
        + f" To export them, narrow them to {EXPORTED:,}."
        * (len(found) > EXPORTED)
    )
    if not len(found):
        draw.empty("No conversation matches", "Take a filter off, or choose a longer period.")
        return
    start = min(start, (len(found) - 1) // _AT_ONCE * _AT_ONCE)
    several = len(funnel.selection.sources) > 1
    cells.table(
        ["Began", "Conversation", "Where", "First intent", "Agents", "Messages", "Outcome"],
        (_row(talk, with_client=several) for talk in found.page(start, _AT_ONCE)),
    )
    others = {"← Newer": max(0, start - _AT_ONCE)} if start else {}
    others |= {"Older →": start + _AT_ONCE} if start + _AT_ONCE < len(found) else {}
    cells.links({text: address.href(start=place) for text, place in others.items()})
