"""Running the graph for claimed work, and committing what comes of it."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from langgraph.types import Command

from core.conversations import history, outcomes
from core.conversations.outcomes import LeaseLostError, Outcome, Pause
from core.conversations.work import QueuedTurn, Setting, Work
from core.errors import SignalboxError
from core.intents.classifier import chosen_option
from core.models.vectors import SharedEmbedding, Vector
from core.reviews.inbox import forget_thread
from core.reviews.records import ChatReview, Decision, Outgoing, outgoing_reply
from core.routing.facts import Analysis, Reply, Route
from core.tracing.spans import Export, Span, Trace, describe_error
from core.visitors.reading import Reading
from graphs.desk import Desk
from graphs.routing.context import Context
from graphs.routing.graph import ANALYSIS
from graphs.routing.names import Node
from graphs.routing.state import VERSION, Question, read_state
from graphs.stored import UnreadableStateError, as_json

if TYPE_CHECKING:
    from langchain_core.runnables import RunnableConfig

log = logging.getLogger(__name__)

OnText = Callable[[str], None]

# A message that keeps killing the process goes to a person instead of being tried for ever.
MOST_ATTEMPTS = 3


def ignore_text(_: str) -> None:
    pass


def thread_config(thread_id: str) -> "RunnableConfig":
    return {"configurable": {"thread_id": thread_id}, "max_concurrency": len(ANALYSIS) + 3}


def perform(desk: Desk, work: Work, on_text: OnText = ignore_text) -> None:
    try:
        if isinstance(work.item, QueuedTurn):
            _answer(desk, work, work.item, on_text)
        else:
            _resume(desk, work, work.item)
    except LeaseLostError:
        log.warning("Another process took over conversation %s.", work.setting.conversation.id)


def _context(desk: Desk, setting: Setting, trace: Trace, text: str, on_text: OnText) -> Context:
    def embed(encoder: str) -> Vector:
        with trace.span("embedding", "embedding") as span:
            span.output = {"model": encoder}
            return desk.services.encoder(encoder).embed(text)

    return Context(
        services=desk.services,
        setting=setting,
        trace=trace,
        pool=desk.analysis_pool,
        embed=SharedEmbedding(embed),
        # Simulated visitors must not spend anybody's tokens.
        chat=None if setting.conversation.channel == "demo" else desk.chat,
        on_text=on_text,
    )


def _question(desk: Desk, setting: Setting, turn: QueuedTurn) -> Question:
    memory, text = setting.conversation.memory, turn.text
    chosen = chosen_option(turn.text, memory.options, setting.config)
    offered = memory.offered
    if chosen and (earlier := offered.message_id if offered else memory.unclear_message_id):
        with desk.services.db.read() as db:
            text = history.message_text(db, earlier)
        text = text[offered.start : offered.end] if offered else text
    return Question(
        text=text,
        message=turn.text,
        message_id=turn.message_id,
        chosen_intent=chosen,
        language=setting.voice().language,
    )


def _run_graph(
    desk: Desk, work: Work, turn: QueuedTurn, trace: Trace, thread_id: str, on_text: OnText
) -> Outcome:
    # Its first use may take longer than a node is given. If it is broken, the nodes say so.
    with suppress(SignalboxError):
        desk.services.encoder(work.setting.client.encoder)
    question = _question(desk, work.setting, turn)
    context = _context(desk, work.setting, trace, question.text, on_text)
    channels = desk.graph.invoke(
        {"version": VERSION, "question": as_json(question)},
        thread_config(thread_id),
        context=context,
        # A cut-off turn is cheap to run again from its stored message.
        durability="exit",
    )
    state = read_state(channels)
    assert state.route
    assert state.reply
    if interrupts := channels.get("__interrupt__"):
        closest = [context.index.cite(hit) for hit in state.retrieval.hits]
        pause = Pause(thread_id, interrupts[0].id)
        return Outcome(state.analysis, state.route, state.reply, state.jobs, closest, pause)
    return Outcome(state.analysis, state.route, state.reply, state.jobs)


def _failed(setting: Setting, trace: Trace, error: str) -> Outcome:
    trace.root.error = error
    voice = setting.voice()
    reason = f"The assistant could not process this message. {error}"
    return Outcome(
        Analysis(reading=Reading(language=voice.language)),
        Route(action="escalate", agent="human", cause="failed", reason=reason),
        Reply(text=voice.say("draft_hello")),
    )


def _answer(desk: Desk, work: Work, turn: QueuedTurn, on_text: OnText) -> None:
    trace = Trace(turn.id, "turn")
    # A thread per attempt: a holder that outlived its lease cannot touch its successor's run.
    for earlier in range(turn.attempts):
        desk.drop_thread(f"{turn.id}-{earlier}")
    thread_id = f"{turn.id}-{turn.attempts}"

    if turn.attempts >= MOST_ATTEMPTS:
        outcome = _failed(work.setting, trace, f"It was cut off {turn.attempts} times.")
    else:
        try:
            outcome = _run_graph(desk, work, turn, trace, thread_id, on_text)
        except Exception as error:
            log.exception("Turn %s failed, and goes to a person.", turn.id)
            outcome = _failed(work.setting, trace, describe_error(error))
    if outcome.pause is None:
        desk.drop_thread(thread_id)

    spans = trace.end()
    try:
        told = outcomes.finish_turn(desk.services, work, turn, outcome, spans)
    except LeaseLostError:
        desk.drop_thread(thread_id)
        raise
    _export(desk, work.setting, trace, spans, turn.text, told)


def _resume_graph(
    desk: Desk, setting: Setting, trace: Trace, pause: Pause, decision: Decision
) -> Outgoing:
    config = thread_config(pause.thread_id)
    # Checked first, because LangGraph starts an unknown thread from scratch without a word.
    snapshot = desk.graph.get_state(config)
    state = read_state(snapshot.values)
    if snapshot.next == (Node.HUMAN_REVIEW,):
        context = _context(desk, setting, trace, state.question.text, ignore_text)
        interrupt_id = pause.interrupt_id
        if not snapshot.interrupts:
            # An older checkpoint layout names its tasks differently, so the node pauses anew.
            paused = desk.graph.invoke(None, config, context=context, durability="exit")
            interrupt_id = paused["__interrupt__"][0].id
        resume: Command[str] = Command(resume={interrupt_id: as_json(decision)})
        state = read_state(desk.graph.invoke(resume, config, context=context, durability="exit"))
    if state.outgoing is None:
        raise UnreadableStateError("The run does not wait for this review.")
    return state.outgoing


def _resume(desk: Desk, work: Work, review: ChatReview) -> None:
    assert review.decision
    assert review.decided_at
    trace = Trace(review.trace_id, "resume")
    trace.add_wait(review.created_at, review.decided_at, {"decided_by": review.decided_by})
    decision = Decision(type=review.decision, text=review.decision_text)

    # The row holds the draft and the decision, so the visitor is answered even without the run.
    outgoing = outgoing_reply(decision, review.draft, work.setting.voice().say("rejected"))
    if review.thread_id and review.interrupt_id:
        try:
            pause = Pause(review.thread_id, review.interrupt_id)
            outgoing = _resume_graph(desk, work.setting, trace, pause, decision)
        except Exception as error:
            log.exception("The paused run of review %s could not be resumed.", review.id)
            trace.root.error = (
                f"The paused run could not be resumed ({describe_error(error)}). "
                "The decided reply was sent all the same."
            )

    spans = trace.end()
    outcomes.finish_review(desk.services, work, review, outgoing, spans, trace.root.error)
    if review.thread_id:
        retire_thread(desk, review.thread_id)
    _export(desk, work.setting, trace, spans, review.message, outgoing.text)


def retire_thread(desk: Desk, thread_id: str) -> None:
    if desk.drop_thread(thread_id):
        forget_thread(desk.services, thread_id)


def _export(
    desk: Desk, setting: Setting, trace: Trace, spans: Sequence[Span], message: str, reply: str
) -> None:
    conversation, slug = setting.conversation, setting.client.slug
    if desk.exporter and conversation.channel != "demo":
        desk.exporter.submit(
            Export(
                trace_id=trace.id,
                spans=spans,
                client=slug,
                session=conversation.id,
                user=f"{slug}/{conversation.visitor_id}",
                message=message,
                reply=reply,
            )
        )
