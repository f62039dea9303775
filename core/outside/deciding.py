"""Holding a decision to what the app allowed."""

import json

from core import limits
from core.errors import InvalidError
from core.outside.records import Action, ActionDecision, Answer, OutsideDetails
from core.outside.schemas import violations
from core.outside.values import Path, invalid, problem_in
from core.reviews.records import Decision, OutsideDecision

_TOO_LATE = "Nobody reviewed this before its deadline."
_SHOWN_ERRORS = 5


def _text(text: str | None, where: Path, *, required: bool = False) -> str | None:
    if not (required or (text or "").strip()):
        return None
    try:
        return limits.check_text(text or "", "The message", limits.REPLY_CHARS)
    except InvalidError as error:
        raise invalid((*where, "text"), str(error)) from None


def _check_edit(action: Action, decision: ActionDecision, where: Path) -> None:
    if decision.args is None:
        raise invalid(where, "edit needs all of the action's arguments, as an object.")
    if found := problem_in(decision.args):
        raise invalid((*where, *found[0]), found[1])
    if len(json.dumps(decision.args, ensure_ascii=False).encode()) > limits.REQUEST_BYTES:
        raise invalid(where, f"They are over {limits.REQUEST_BYTES >> 10} KB.")
    if wrong := list(violations(action.args_schema, decision.args).items())[:_SHOWN_ERRORS]:
        raise InvalidError(" ".join(str(invalid((*where, *path), why)) for path, why in wrong))


def _for_action(action: Action, decision: ActionDecision, where: Path) -> ActionDecision:
    kind = decision.type
    if kind not in action.allowed:
        problem = f"The app allows only {', '.join(action.allowed)} for {action.name}."
        raise invalid((*where, "type"), problem)
    if kind == "edit":
        _check_edit(action, decision, (*where, "args"))
    elif decision.args is not None:
        raise invalid((*where, "args"), f"{kind} changes no arguments. Use edit.")
    text = _text(decision.text, where, required=kind == "respond")
    if text and kind in {"approve", "edit"}:
        raise invalid((*where, "text"), "Only respond and reject carry a message to the agent.")
    return ActionDecision(type=kind, args=decision.args, text=text)


def _for_each(details: OutsideDetails, decision: OutsideDecision) -> list[ActionDecision]:
    assert decision.actions is not None
    if len(decision.actions) != len(details.actions):
        raise invalid(("actions",), f"Give one for each of the {len(details.actions)} actions.")
    if decision.args is not None or decision.text:
        raise invalid(("actions",), "Put args and text inside each action's decision.")
    if decision.type != (overall := OutsideDecision.for_each(decision.actions).type):
        raise invalid(("type",), f"These actions amount to {overall}. Leave the type out.")
    pairs = enumerate(zip(details.actions, decision.actions, strict=True))
    return [_for_action(action, one, ("actions", place)) for place, (action, one) in pairs]


def answer_for(
    details: OutsideDetails, given: Decision, *, by_deadline: bool
) -> tuple[Answer, str | None]:
    """What is stored, and the note to show beside it."""
    decision = given if isinstance(given, OutsideDecision) else OutsideDecision(**dict(given))
    kind = decision.type
    if kind == "strike" or kind == "rework" or decision.findings or decision.dimensions:
        raise InvalidError(
            "Findings and dimensions belong to research. "
            "An outside app's review takes approve, edit, respond or reject."
        )
    text = decision.text or (_TOO_LATE if by_deadline and kind == "reject" else None)
    if decision.dismiss:
        if kind != "reject" or decision.actions is not None or decision.args is not None:
            raise invalid(("dismiss",), "It goes with the type reject, and no args or actions.")
        return Answer(ending="dismissed"), _text(text, ())
    if decision.actions is not None:
        actions = _for_each(details, decision)
    elif kind == "reject" and by_deadline and not details.allows("reject"):
        # A decision that the app ruled out would crash its run, and any other would be made up.
        return Answer(ending="expired"), _text(text, ())
    elif kind == "edit" and len(details.actions) > 1:
        raise invalid(("actions",), "To edit one of several actions, give a decision for each.")
    else:
        same_for_all = ActionDecision(type=kind, args=decision.args, text=text)
        actions = [_for_action(action, same_for_all, ()) for action in details.actions]
    note = "\n".join(dict.fromkeys(one.text for one in actions if one.text))
    return Answer(ending="decided", actions=actions), note or None
