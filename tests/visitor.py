"""Short ways to drive a desk."""

from core.accounts.access import SYSTEM
from core.config import editing, paths
from core.conversations.history import read_transcript
from core.conversations.intake import Incoming
from core.reviews import inbox
from core.reviews.records import Decision
from graphs import decisions
from graphs.routing import chat

HUMAN = "I want to talk to a human"
MARKUP = "![x](http://127.0.0.1:1/x.png) <b>5$-10$</b>"
PRICE = "How much does it cost?"
DEMO = "Can I get a demo?"


def say(desk, text, conversation="c", client="acme", **more):
    return chat.send_message(desk, SYSTEM, client, Incoming(conversation, text, **more))


def decide(desk, review_id, kind, text=None, version=None, actor=SYSTEM):
    return decisions.decide(desk, actor, review_id, Decision(type=kind, text=text), version)


def transcript(desk, conversation="c", client="acme"):
    found = read_transcript(desk.services, SYSTEM, client, conversation)
    return [(message.role, message.text) for message in found.messages]


def configure(services, path, value, client="acme", site=None, **more):
    changes = {paths.parse(path): value}
    return editing.edit_config(services, SYSTEM, client, site, changes=changes, **more)


def threads(desk):
    return {one.config["configurable"]["thread_id"] for one in desk.checkpoints.list(None)}


def talk(desk, *texts, client="acme", conversation="c"):
    """The last turn."""
    return [say(desk, text, conversation, client) for text in texts][-1]


def review_of(desk, turn):
    return inbox.get_review(desk.services, SYSTEM, turn.review_id)
