"""The node that words the reply, or the draft for a person."""

from collections.abc import Sequence

from langgraph.runtime import Runtime

from core.conversations.history import exchanges_before
from core.intents.versions import live_version
from core.knowledge.entries import Entry
from core.models.chat import ChatError
from core.routing import wording
from core.routing.facts import Reply
from core.routing.wording import Voice
from core.tracing.spans import Span
from graphs.routing.context import Context
from graphs.routing.names import Node
from graphs.routing.state import Channels, Question, read_state
from graphs.stored import as_json

_EXCHANGES_IN_PROMPT = 3


def answer_writer(state: Channels, runtime: Runtime[Context]) -> Channels:
    context = runtime.context
    with context.trace.span(Node.ANSWER_WRITER.value, "node") as span:
        turn = read_state(state)
        route, analysis = turn.route, turn.analysis
        assert route
        voice = context.setting.voice(analysis.reading.language)
        memory, found = context.setting.conversation.memory, analysis.classification
        topics = wording.sample_topics(voice, _taught(context)) if "can_help" in route.say else ""
        parts = wording.closing_lines(voice, route, analysis, memory, topics)
        cited, question = route.passages, turn.question
        if found.parts:
            asked = question.text[found.parts[0].start : found.parts[0].end]
            question = question.model_copy(update={"text": asked})
        span.output = {"written_from": "fixed reply" if route.fixed else "wording"}

        if cited:
            entries = [context.index.entries[hit.id] for hit in cited]
            worded = None
            if route.action != "escalate":
                worded = _word(context, span, voice, entries, question)
            cited = cited if worded else cited[:1]
            parts.insert(0, wording.with_source(voice, worded or entries[0].answer, entries[0]))
            span.output = {
                "written_from": "chat model" if worded else "quoted passage",
                "passages": [hit.id for hit in cited],
            }
        if also := route.also:
            lines = wording.closing_lines(voice, also, analysis, memory)
            for hit in also.passages[:1]:
                entry = context.index.entries[hit.id]
                lines.insert(0, wording.with_source(voice, entry.answer, entry))
                cited = [*(one for one in cited if one.id != hit.id), hit]
            # In the order asked, and before any question of the assistant's own.
            answers = bool(route.passages) + bool(route.fixed)
            at = 0 if found.parts[1].start < found.parts[0].start else answers
            parts[at:at] = [line for line in lines if line not in parts]
        reply = Reply(text="\n\n".join(parts), citations=[context.index.cite(hit) for hit in cited])
        return {"reply": as_json(reply)}


def _taught(context: Context) -> list[str]:
    live = live_version(context.services, context.setting.client)
    return live.model.intents if live else []


def _word(
    context: Context, parent: Span, voice: Voice, entries: Sequence[Entry], question: Question
) -> str | None:
    """The chat model's answer, or None if there is none to be had; the trace then says why."""
    answers = context.setting.config.answers
    if context.chat is None or not answers.use_model:
        return None
    with context.services.db.read() as db:
        history = exchanges_before(
            db, context.setting.conversation, question.message_id, _EXCHANGES_IN_PROMPT
        )
    prompt = wording.answer_prompt(voice, entries, history, question.text)
    with context.trace.span("chat_model", "generation", parent) as span:
        span.output = {"model": context.chat.name}
        try:
            completion = context.chat.complete(prompt, answers.timeout_seconds, context.on_text)
        except ChatError as error:
            span.error = f"{error} The passage was quoted instead."
            return None
        span.output["tokens"] = completion.usage
        if invented := wording.invented_numbers(completion.text, entries):
            span.error = (
                f"The reply's {invented[0]} is not in the FAQ. The passage was quoted instead."
            )
            return None
        return completion.text
