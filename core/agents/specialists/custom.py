"""The chat model leads, and calls the tools that it is offered. So does the single prompt."""

from core.agents import answering
from core.agents.brief import Brief
from core.agents.claims import literals
from core.agents.claims.actions import acts_on_an_account
from core.agents.claims.splitting import without_code
from core.agents.grounding import UNSHOWN_ACTION, Check, Verdict, invented, says_no_answer
from core.agents.state import Report
from core.agents.tool_calls import Calls, schemas
from core.config.agents import SINGLE_PROMPT

_ROUNDS = 4
_CALLS_PER_ROUND = 4


def _verdict(brief: Brief, check: Check, reply: str) -> Verdict:
    if "```" not in reply or "run_code" not in brief.specialist.granted:
        return check.reply(reply)
    # What explains the model's own code has no source to be compared with.
    if acts_on_an_account(reply, brief.voice.language):
        return Verdict(UNSHOWN_ACTION)
    sources = ".\n".join(one.text for one in check.sources)
    return Verdict(invented(literals.lacking(without_code(reply), sources)))


def _unworded(brief: Brief, calls: Calls) -> Report:
    """What there is to say without the model's words. The single prompt has the local path."""
    report = calls.report.model_copy(update={"citations": [], "sourced": False})
    if report.lead:
        return report.model_copy(update={"passages": [], "say": ["demo_noted"]})
    if brief.name == SINGLE_PROMPT and brief.route.specialist:
        return Report(status="failed", why="")
    if calls.quotable:
        return calls.report.model_copy(update={"text": calls.quotable, "passages": []})
    return report if report.passages else Report(status="failed", why="")


def work(brief: Brief) -> Report:
    if brief.chat is None:
        return Report(status="failed", why="It needs a chat model.", say=["needs_model"])
    calls, tools = Calls(brief), schemas(brief.config, brief.specialist)
    # What has been retrieved anyway saves a round trip.
    if "search_knowledge" in brief.specialist.granted:
        calls.report.passages = brief.turn.passages
        calls.sources += answering.passage_sources(brief, brief.turn.passages)
    given = [one.text for one in calls.sources]
    messages = brief.prompt(*(["Sources:", *given] if given else []))

    for _ in range(_ROUNDS):
        check = answering.check_against(brief, calls.sources)
        stream = answering.checked_stream(brief, check)
        reply = brief.ask(messages, stream, **({"tools": tools} if tools else {}))
        if not reply.calls:
            if says_no_answer(reply.text) and not calls.report.lead:
                return answering.declined(unanswered=bool(calls.report.passages))
            worded = calls.report.model_copy(update={"text": reply.text})
            verdict = _verdict(brief, check, reply.text)
            if verdict.fault:
                unworded = _unworded(brief, calls)
                return answering.in_its_place(brief, worded, unworded, check, verdict)
            stream.finish()
            if verdict.declines and not verdict.terms:
                worded.unanswered = "search_knowledge" in brief.specialist.granted
            return answering.citing(worded, check, verdict)

        asked = reply.calls[:_CALLS_PER_ROUND]
        messages.append(reply.as_message(asked))
        messages += [
            {"role": "tool", "tool_call_id": c.id, "content": calls.answer(c)} for c in asked
        ]
        if not calls.report.served:
            return calls.report
    why = f"The chat model was still calling tools after {_ROUNDS} rounds."
    return Report(status="failed", why=why, say=["failed"])
