"""What the visitor would read in a replayed turn."""

from langgraph.runtime import Runtime

from core.replay.talks import Said
from core.routing.facts import Analysis, Route
from graphs.routing.context import Context
from graphs.routing.nodes.writing import answer_writer
from graphs.routing.state import VERSION, Channels, Question
from graphs.stored import as_json


def reply_to(
    said: Said, question: Question, analysis: Analysis, route: Route, context: Context
) -> str:
    """By the real writer. Where a person is asked, the notice of that, as in opening hours."""
    if route.action == "escalate":
        voice = context.setting.voice(analysis.reading.language)
        return voice.say("still_waiting" if route.upshot == "joined" else "waiting")
    state: Channels = {
        "version": VERSION,
        "question": as_json(question),
        "retrieval": as_json(analysis.retrieval),
        "classification": as_json(analysis.classification),
        "part_retrievals": list(map(as_json, analysis.part_retrievals)),
        "interest": as_json(analysis.interest),
        "reading": as_json(analysis.reading),
        "route": as_json(route),
    }
    try:
        written: str = answer_writer(state, Runtime(context=context))["reply"]["text"]
    except KeyError:
        return "[From a passage that has been deleted since.]"
    # A specialist's stand-in gives the turn's id for its words.
    return written.replace(said.turn_id, f"[What {route.specialist} would say. It was not run.]")
