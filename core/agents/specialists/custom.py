"""The chat model leads, and calls the tools that it is offered. So does the single prompt."""

from core.agents import grounding
from core.agents.answering import checked, evidence, passage_texts
from core.agents.brief import Brief
from core.agents.state import Report
from core.agents.tool_calls import Calls, schemas

_ROUNDS = 4
_CALLS_PER_ROUND = 4


def work(brief: Brief) -> Report:
    if brief.chat is None:
        return Report(status="failed", why="It needs a chat model.", say=["needs_model"])
    calls, tools = Calls(brief), schemas(brief.config, brief.specialist)
    # What has been retrieved anyway saves a round trip.
    if "search_knowledge" in brief.specialist.granted:
        calls.report.passages = brief.turn.passages
        calls.sources += passage_texts(brief, brief.turn.passages)
    messages = brief.prompt(*(["Sources:", *calls.sources] if calls.sources else []))

    for _ in range(_ROUNDS):
        stream = grounding.checked_stream(evidence(brief, calls.sources), brief.on_text)
        reply = brief.ask(messages, stream, **({"tools": tools} if tools else {}))
        if not reply.calls:
            calls.report.text = reply.text
            writes_code = "run_code" in brief.specialist.granted
            report = checked(brief, calls.report, calls.sources, code=writes_code)
            if report.served:
                stream("\n")
            return report

        asked = reply.calls[:_CALLS_PER_ROUND]
        messages.append(reply.as_message(asked))
        messages += [
            {"role": "tool", "tool_call_id": c.id, "content": calls.answer(c)} for c in asked
        ]
        if not calls.report.served:
            return calls.report
    why = f"The chat model was still calling tools after {_ROUNDS} rounds."
    return Report(status="failed", why=why, say=["failed"])
