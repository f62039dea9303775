"""A small shop's intents, model-written and model-labelled, and short ways to teach them."""

from core.accounts.access import SYSTEM, Right
from core.clients.registry import get_client
from core.intents.examples import import_examples, list_examples
from core.intents.records import Example
from core.intents.training import train
from core.intents.trying import classify_texts
from tests.visitor import say

TAUGHT = {
    "booking": [
        "Any slots on Thursday?",
        "I want to book the tennis court",
        "Is the court free on Monday evening?",
        "Can I reserve the field for tomorrow?",
        "Book a court for two hours",
        "Do you have a free slot this weekend?",
        "I'd like to make a reservation",
        "Reserve the futsal field please",
        "Are there any openings at 5 pm?",
        "Can we get a court on Saturday?",
    ],
    "order": [
        "Where is my order?",
        "Has my parcel shipped yet?",
        "Track my delivery",
        "My package has not arrived",
        "What is the status of my order?",
        "When will my order be delivered?",
        "The courier never came",
        "I need the tracking number",
        "Is my shipment on its way?",
        "My delivery is late",
    ],
    "refund": [
        "I want my money back",
        "How do I get a refund?",
        "Can I return this racket?",
        "Please refund my payment",
        "What is your return policy?",
        "I'd like to send these shoes back",
        "Refund the charge on my card",
        "How long does a refund take?",
        "Can I be reimbursed?",
        "I want to return a purchase",
    ],
}
EXAMPLES = [Example(text, intent) for intent, texts in TAUGHT.items() for text in texts]
GOLDEN = [
    Example("Could I book a court for Friday?", "booking", golden=True),
    Example("Where has my parcel got to?", "order", golden=True),
    Example("Please give me a refund", "refund", golden=True),
]
TORN = "I want to return my order"


def teach(services, examples=EXAMPLES, *, replace=False, **options):
    import_examples(services, SYSTEM, "other", examples, replace=replace)
    return train(services, SYSTEM, "other", **options)


def verdict(services, text, **options):
    return classify_texts(services, SYSTEM, "other", [text], **options)[0]


def shop(desk, text, conversation="c", **more):
    return say(desk, text, conversation, "other", **more)


def client_of(services):
    return get_client(services, SYSTEM, Right.TUNE, "other")


def stored(services, source):
    found = list_examples(services, SYSTEM, "other")
    return [(one.text, one.intent) for one in found if one.source == source]
