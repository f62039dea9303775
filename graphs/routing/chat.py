"""Sending a message, and the replies that follow from a decision or a hand-back."""

import time

from core.accounts.access import Actor
from core.conversations import handing_back, history, intake, work
from core.conversations.intake import Accepted, Incoming
from core.conversations.records import Turn
from core.errors import UnavailableError
from core.reviews import inbox
from core.reviews.records import ChatReview
from graphs.desk import Desk
from graphs.routing.runs import perform
from graphs.routing.turns import OnText, ignore_text

_PATIENCE_SECONDS = 60
_RESUME_SECONDS = 5
_POLL_SECONDS = (0.01, 0.25)


def accept_message(desk: Desk, actor: Actor, slug: str, incoming: Incoming) -> Accepted:
    """From here on the message will be answered, whatever happens to this process."""
    return intake.accept(desk.services, actor, slug, incoming, desk.name)


def _while_held(desk: Desk, claimed: work.Work, on_text: OnText) -> OnText:
    """A stream falls silent as soon as a person takes the conversation over."""

    def guarded(piece: str) -> None:
        if work.still_holds(desk.services, claimed):
            on_text(piece)

    return guarded


def await_turn(desk: Desk, accepted: Accepted, on_text: OnText = ignore_text) -> Turn:
    """Work through the conversation in order, or wait for whoever does, until this turn is done."""
    claimed, (pause, longest_pause) = accepted.claimed, _POLL_SECONDS
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        if claimed:
            streams = on_text is not ignore_text and claimed.item.id == accepted.turn_id
            perform(desk, claimed, _while_held(desk, claimed, on_text) if streams else ignore_text)
        turn = history.load_turn(desk.services, accepted.turn_id)
        if turn.status != "queued":
            return turn
        if time.monotonic() > deadline:
            raise UnavailableError(
                "The message is stored, but earlier ones in this conversation are still being "
                "answered. Its reply will appear in the conversation."
            )
        if not (claimed := work.claim_next(desk.services, accepted.conversation_id, desk.name)):
            time.sleep(pause)
            pause = min(pause * 1.5, longest_pause)


def send_message(
    desk: Desk, actor: Actor, slug: str, incoming: Incoming, on_text: OnText = ignore_text
) -> Turn:
    return await_turn(desk, accept_message(desk, actor, slug, incoming), on_text)


def catch_up(desk: Desk, conversation_id: str) -> None:
    """Do all of the conversation's outstanding work, unless somebody else is at it."""
    while claimed := work.claim_next(desk.services, conversation_id, desk.name):
        perform(desk, claimed)


def hand_back(desk: Desk, actor: Actor, slug: str, ref: str) -> None:
    """What the operator left unanswered is answered now. If the process dies, the sweep does it."""
    catch_up(desk, handing_back.hand_back(desk.services, actor, slug, ref))


def send_decided_reply(desk: Desk, actor: Actor, review: ChatReview) -> None:
    """If the process dies first, the sweep sends it."""
    deadline, status = time.monotonic() + _RESUME_SECONDS, review.status
    while status == "resuming" and time.monotonic() < deadline:
        if claimed := work.claim_next(desk.services, review.conversation_id, desk.name):
            perform(desk, claimed)
        else:
            time.sleep(_POLL_SECONDS[0])
        status = inbox.get_review(desk.services, actor, review.id).status
