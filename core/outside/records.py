"""What an outside app asks and what it is told, whichever format it speaks."""

import json
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel

Choice = Literal["approve", "edit", "respond", "reject"]
Format = Literal["agent_inbox", "langchain", "langchain_per_call"]
Ending = Literal["decided", "dismissed", "expired", "withdrawn"]
Arguments = dict[str, Any]

CHOICES: tuple[Choice, ...] = ("approve", "edit", "respond", "reject")


class Action(BaseModel):
    name: str
    args: Arguments
    allowed: list[Choice]
    description: str = ""
    """Markdown."""
    args_schema: dict[str, Any] | None = None
    args_key: Literal["args", "arguments"] = "args"
    """What the app calls them. An edit goes back under the same name."""

    def in_words(self) -> str:
        args = (f"{k}={json.dumps(v, ensure_ascii=False)}" for k, v in self.args.items())
        return f"{self.name}({', '.join(args)})"


class OutsideDetails(BaseModel):
    app: str
    format: Format
    actions: list[Action]
    thread_id: str | None = None
    """The app's own. The review's column of that name is for checkpoints that we must delete."""
    webhook: str | None = None

    @property
    def action_names(self) -> str:
        first, more = self.actions[0].name, len(self.actions) - 1
        return f"{first} and {more} more" if more else first

    def allows(self, choice: Choice) -> bool:
        """For every action."""
        return all(choice in action.allowed for action in self.actions)


class ActionDecision(BaseModel, extra="forbid"):
    type: Choice
    args: Arguments | None = None
    """With edit: all of the arguments, changed or not."""
    text: str | None = None
    """With respond or reject: what the agent is told."""


def overall(types: Sequence[object]) -> Choice:
    """What a decision for each action amounts to. A mixture is an edit of what was proposed."""
    return next((one for one in CHOICES if all(kind == one for kind in types)), "edit")


class Answer(BaseModel):
    ending: Ending
    actions: list[ActionDecision] = []
    """One for each action if it was decided, and otherwise none."""
