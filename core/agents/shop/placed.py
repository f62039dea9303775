"""What a customer asks about orders that are placed: their status, and cancelling one."""

from core.agents.shop.talk import Talk
from core.agents.state import Report
from core.commerce.proposals import Cancellation
from core.commerce.records import Order
from core.commerce.standing import is_open

_SHOWN = 3


def _meant(talk: Talk) -> list[Order]:
    """Somebody else's number finds nothing, exactly as one that does not exist."""
    if named := talk.heard.references:
        return talk.tools.own_orders(named[0])
    found = talk.tools.own_orders()
    return list(filter(is_open, found)) or found[:1]


def say_status(talk: Talk) -> None:
    found = _meant(talk)[:_SHOWN]
    talk.lines += [talk.words.order(one) for one in found] or [talk.words.say("no_orders")]


def cancel_order(talk: Talk) -> Report:
    draft, heard = talk.draft, talk.heard
    if draft.numbers and not heard.references:
        place = heard.place(len(draft.numbers)) if talk.awaiting == "number" else None
        numbers = draft.numbers if place is None else [draft.numbers[place]]
        found = [one for number in numbers for one in talk.tools.own_orders(number)]
    else:
        found = _meant(talk)
    draft.aim, draft.numbers = "cancel", [one.number for one in found]
    if not found:
        return talk.end("The customer has no such order.", "no_orders")
    if len(found) > 1:
        lines = [
            f"#{o.number} {', '.join(f'{x.quantity} × {x.name}' for x in o.lines)}" for o in found
        ]
        return talk.ask_which("number", "ask_which", lines, [f"#{one.number}" for one in found])
    (order,) = found
    if order.status != "confirmed":
        talk.lines.append(talk.words.order(order))
        return talk.end(f"The order is {order.status}.", "too_late" if is_open(order) else "")
    about = talk.words.priced(order)
    return talk.propose(Cancellation(kind="cancel_order", number=order.number, about=about))
