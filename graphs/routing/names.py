"""Node names. They are stored in checkpoints and spans, so they never change."""

from enum import StrEnum


class Node(StrEnum):
    KNOWLEDGE_RETRIEVER = "knowledge_retriever"
    INTENT_CLASSIFIER = "intent_classifier"
    INTEREST_SIGNALS_DETECTOR = "interest_signals_detector"
    VISITOR_PROFILER = "visitor_profiler"
    THIRD_PARTY_ENRICHER = "third_party_enricher"
    ACTION_ROUTER = "action_router"
    SPECIALIST = "specialist"
    ANSWER_WRITER = "answer_writer"
    HUMAN_REVIEW = "human_review"
