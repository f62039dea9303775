"""The five nodes that read a message side by side. None of them writes to the database."""

from core.intents.classifier import Classification, classify
from core.signals.detector import detect
from core.visitors.reading import find_email, read_message
from graphs.routing.context import Context
from graphs.routing.state import Channels, Question
from graphs.stored import as_json


def knowledge_retriever(question: Question, context: Context) -> Channels:
    count = context.setting.config.knowledge.passages
    return {"retrieval": as_json(context.index.search(question.text, context.embed, count))}


def intent_classifier(question: Question, context: Context) -> Channels:
    setting = context.setting
    if question.chosen_intent:
        found = Classification.by_rule(question.chosen_intent)
    else:
        found = classify(
            context.services, setting.client, setting.config, question.text, context.embed
        )
    return {"classification": as_json(found)}


def interest_signals_detector(question: Question, context: Context) -> Channels:
    found = detect(context.services, context.setting.config, question.text, context.embed)
    return {"interest": as_json(found)}


def visitor_profiler(question: Question, context: Context) -> Channels:
    setting = context.setting
    reading = read_message(question.message, setting.config, setting.conversation.memory.language)
    return {"reading": as_json(reading)}


def third_party_enricher(question: Question, context: Context) -> Channels:
    """Only asks for the job, which commits with the reply and never delays it."""
    return {"jobs": ["enrich_visitor"] if find_email(question.message) else []}
