"""One message through the guard and the graph. Nothing here changes the conversation."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from core.agents.screening import screen
from core.conversations.outcomes import Outcome, Pause
from core.conversations.past import Past
from core.conversations.work import Setting
from core.errors import SignalboxError
from core.intents.classifier import chosen_option
from core.languages import cues
from core.models.chat import ChatModel
from core.models.vectors import SharedEmbedding, Vector
from core.routing.facts import Analysis, Reply
from core.routing.router import action_router
from core.routing.waiting import joining
from core.signals.fitting import models_of
from core.text import phrase
from core.tracing.spans import Trace
from core.visitors.reading import opening_cue, read_message
from graphs.desk import Desk
from graphs.routing.context import Context
from graphs.routing.names import Node
from graphs.routing.state import VERSION, Channels, Question, read_state
from graphs.stored import as_json

if TYPE_CHECKING:
    from langchain_core.runnables import RunnableConfig

OnText = Callable[[str], None]

_SHOWN_PASSAGES = 3


def ignore_text(_: str) -> None:
    pass


def thread_config(thread_id: str, threads: int | None = None) -> "RunnableConfig":
    return {"configurable": {"thread_id": thread_id}, "max_concurrency": threads}


def open_context(
    desk: Desk,
    setting: Setting,
    past: Past,
    trace: Trace,
    text: str,
    chat: ChatModel | None = None,
    on_text: OnText = ignore_text,
) -> Context:
    def embed(encoder: str) -> Vector:
        with trace.span("embedding", "embedding") as span:
            span.output = {"model": encoder}
            return desk.services.encoder(encoder).embed(text)

    return Context(
        services=desk.services,
        setting=setting,
        past=past,
        trace=trace,
        pool=desk.analysis_pool,
        embed=SharedEmbedding(embed),
        chat=chat,
        on_text=on_text,
    )


def _accepts(message: str, setting: Setting) -> bool:
    """The offer of a person, by its button or with a yes."""
    agrees = opening_cue(message) == "yes" and "?" not in message
    said = phrase(message)
    return agrees or cues().get(said) == "yes" or said == phrase(setting.voice().say("ask_person"))


def read_question(setting: Setting, past: Past, message: str, message_id: int) -> Question:
    memory, text = setting.conversation.memory, message
    chosen, offered = chosen_option(message, memory.options, setting.config), memory.offered
    if memory.expecting == "handoff_answer" and memory.unclear_message_id:
        chosen = "human_handoff" if _accepts(message, setting) else None
    if chosen and (earlier := offered.message_id if offered else memory.unclear_message_id):
        text = past.message(earlier)
        text = text[offered.start : offered.end] if offered else text
    return Question(
        text=text,
        message=message,
        message_id=message_id,
        chosen_intent=chosen,
        language=setting.voice().language,
    )


def _refusal(context: Context, question: Question) -> Outcome | None:
    setting = context.setting
    config, memory = setting.config, setting.conversation.memory
    with context.trace.span("guard", "node") as span:
        blocked = screen(context.services, setting.client, config, question.text, context.embed)
        if blocked is None:
            return None
        span.output = blocked.model_dump()
        reading = read_message(question.message, config, memory.language)
        analysis = Analysis(reading=reading.model_copy(update={"facts": {}}), blocked=blocked)
        reply = Reply(text=setting.voice(reading.language).say("guarded"))
        route = action_router(analysis, memory, config)
        waits = setting.conversation.review_id
        return Outcome(analysis, joining(memory, route) if waits else route, reply)


def run_turn(desk: Desk, context: Context, question: Question, thread_id: str) -> Outcome:
    # Their first use may take longer than a node is given. If one is broken, the nodes say so.
    with suppress(SignalboxError):
        models_of(desk.services.encoder(context.setting.client.encoder), context.setting.config)
        _ = context.index
    if question.text != question.message:
        context.trace.root.input = {"text": question.text}
    if refusal := _refusal(context, question):
        return refusal
    # With no checkpoint: a cut-off turn is cheap to run again from its stored message.
    config = thread_config(thread_id)
    given: Channels = {"version": VERSION, "question": as_json(question)}
    channels = desk.unsaved_graph.invoke(
        given, thread_config(thread_id, threads=1), context=context
    )
    state = read_state(channels)
    assert state.route
    assert state.reply
    # A message that joins a review is answered by the run that waits there already.
    if channels.pop("__interrupt__", None) and not context.setting.conversation.review_id:
        desk.graph.update_state(config, channels, as_node=Node.ANSWER_WRITER.value)
        paused = desk.graph.invoke(None, config, context=context, durability="exit")
        closest = [context.index.cite(hit) for hit in state.retrieval.hits[:_SHOWN_PASSAGES]]
        pause = Pause(thread_id, paused["__interrupt__"][0].id)
        return Outcome(state.analysis, state.route, state.reply, state.jobs, closest, pause)
    return Outcome(state.analysis, state.route, state.reply, state.jobs)
