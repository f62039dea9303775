"""The five nodes that read a message side by side. None of them changes the conversation."""

from functools import partial

from core.conversations.history import exchanges_before
from core.intents.chat_layer import TURNS_IN_PROMPT
from core.intents.classifier import Cascade
from core.intents.versions import serving_version
from core.models.chat import ChatMessage
from core.routing.wording import without_source
from core.signals.detector import detect
from core.visitors.reading import find_email, read_message
from graphs.routing.context import Context
from graphs.routing.names import Node
from graphs.routing.state import Channels, Question
from graphs.stored import as_json


def knowledge_retriever(question: Question, context: Context) -> Channels:
    count = context.setting.config.knowledge.passages
    return {"retrieval": as_json(context.index.search(question.text, context.embed, count))}


def intent_classifier(question: Question, context: Context) -> Channels:
    services, setting = context.services, context.setting
    conversation, memory = setting.conversation, setting.conversation.memory
    cascade = Cascade(
        services,
        setting.client,
        setting.config,
        serving_version(setting.client, conversation.id),
        context.chat,
        partial(context.trace.span, parent=context.spans.get(Node.INTENT_CLASSIFIER)),
    )
    if question.chosen_intent:
        return {"classification": as_json(cascade.chosen(question.chosen_intent))}

    def history() -> list[ChatMessage]:
        with services.db.read() as db:
            said = exchanges_before(db, conversation, question.message_id, TURNS_IN_PROMPT)
        voice = setting.voice()
        return [{"role": s["role"], "content": without_source(voice, s["content"])} for s in said]

    # A reply to "which address?" answers that question, and is no follow-up.
    topic = None if memory.expecting in {"demo_answer", "email"} else memory.topic
    found = cascade.classify(question.text, context.embed, topic, history)
    update: Channels = {"classification": as_json(found)}
    if found.parts:
        count = setting.config.knowledge.passages
        requests = [question.text[part.start : part.end] for part in found.parts]
        update["part_retrievals"] = [
            as_json(context.index.search(asked, services.embedding(asked), count))
            for asked in requests
        ]
    return update


def interest_signals_detector(question: Question, context: Context) -> Channels:
    encoder = context.services.encoder(context.setting.client.encoder)
    found = detect(encoder, context.setting.config, question.text, context.embed)
    return {"interest": as_json(found)}


def visitor_profiler(question: Question, context: Context) -> Channels:
    setting = context.setting
    reading = read_message(question.message, setting.config, setting.conversation.memory.language)
    return {"reading": as_json(reading)}


def third_party_enricher(question: Question, context: Context) -> Channels:
    """Only asks for the job, which commits with the reply and never delays it."""
    return {"jobs": ["enrich_visitor"] if find_email(question.message) else []}
