"""Agent Inbox's and LangChain's formats: reading an interrupt's value, and writing its resume."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, Field, StrictBool, ValidationError

from core import limits
from core.errors import InvalidError
from core.outside.records import CHOICES, Action, ActionDecision, Arguments, Choice, Format
from core.outside.schemas import Schema, check_schema, flattened
from core.outside.values import Path, invalid

_SHOWN_ERRORS = 5
_PROBLEMS = {
    "missing": "It is missing",
    "model_type": "It must be an object",
    "dict_type": "It must be an object",
    "too_short": "Give at least one",
    "too_long": f"Give at most {limits.INTERRUPT_ACTIONS}",
    "extra_forbidden": "There is no such field",
}
_Model = TypeVar("_Model", bound=BaseModel)


def _visible(name: str) -> str:
    """It is not stripped: an action's name goes back as it came."""
    try:
        limits.check_text(name, "It", limits.NAME_CHARS)
    except InvalidError as error:
        raise ValueError(str(error)) from None
    return name


Name = Annotated[str, Field(max_length=limits.NAME_CHARS), AfterValidator(_visible)]


def read_as(model: type[_Model], value: object, where: Path) -> _Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        sentences = []
        for one in error.errors()[:_SHOWN_ERRORS]:
            problem = _PROBLEMS.get(one["type"], one["msg"].removeprefix("Value error, "))
            sentences.append(str(invalid((*where, *one["loc"]), f"{problem.rstrip('.')}.")))
        raise InvalidError(" ".join(sentences)) from None


class _InboxAction(BaseModel):
    action: Name
    args: Arguments


class _InboxConfig(BaseModel):
    allow_accept: StrictBool = False
    allow_edit: StrictBool = False
    allow_respond: StrictBool = False
    allow_ignore: StrictBool = False


class _HumanInterrupt(BaseModel):
    action_request: _InboxAction
    config: _InboxConfig
    description: str | None = None


class _Call(BaseModel):
    name: Name
    args: Arguments | None = None
    arguments: Arguments | None = None
    description: str | None = None

    def action(self, allowed: list[Choice], where: Path) -> Action:
        args = self.arguments if self.args is None else self.args
        if args is None:
            raise invalid((*where, "args"), "It must be an object, which may be empty.")
        # The middleware's own description ends by repeating what the form shows.
        repeated = f"\n\nTool: {self.name}\nArgs: {args}"
        return Action(
            name=self.name,
            args=args,
            allowed=[choice for choice in CHOICES if choice in allowed],
            description=(self.description or "").removesuffix(repeated),
            args_key="arguments" if self.args is None else "args",
        )


class _ReviewConfig(BaseModel):
    action_name: Name
    allowed_decisions: list[Choice] = Field(min_length=1)
    args_schema: Schema | None = None


class _Batch(BaseModel):
    action_requests: list[_Call] = Field(min_length=1, max_length=limits.INTERRUPT_ACTIONS)
    review_configs: list[_ReviewConfig]


class _ToolApproval(_Call):
    type: Literal["tool_approval"]


def _human_interrupt(value: object, where: Path) -> Action:
    asked = read_as(_HumanInterrupt, value, where)
    config, request = asked.config, asked.action_request
    flags = (config.allow_accept, config.allow_edit, config.allow_respond, config.allow_ignore)
    if not any(flags):
        names = ", ".join(_InboxConfig.model_fields)
        raise invalid((*where, "config"), f"It allows nothing. Set one of {names} to true.")
    return Action(
        name=request.action,
        args=request.args,
        allowed=[choice for choice, flag in zip(CHOICES, flags, strict=True) if flag],
        description=asked.description or "",
    )


def _with_schema(action: Action, schema: Schema | None, where: Path) -> Action:
    if schema:
        check_schema(schema, action.args, where)
    return action.model_copy(update={"args_schema": schema})


def _batch(value: object, where: Path) -> list[Action]:
    batch, actions = read_as(_Batch, value, where), []
    names = [config.action_name for config in batch.review_configs]
    in_step = names == [call.name for call in batch.action_requests]
    for place, call in enumerate(batch.action_requests):
        if call.name not in names:
            problem = f"None has the action_name {call.name!r}, of action_requests[{place}]."
            raise invalid((*where, "review_configs"), problem)
        index = place if in_step else names.index(call.name)
        config = batch.review_configs[index]
        action = call.action(config.allowed_decisions, (*where, "action_requests", place))
        schema_path = (*where, "review_configs", index, "args_schema")
        actions.append(_with_schema(action, config.args_schema, schema_path))
    return actions


def _property(schema: object, name: str, root: Schema) -> object:
    described = flattened(schema, root).get("properties")
    return described.get(name) if isinstance(described, dict) else None


def _branches(root: Schema) -> dict[Choice, object]:
    """The part of a response_schema for each decision that it allows."""
    options = root.get("oneOf") or root.get("anyOf")
    found: dict[Choice, object] = {}
    for option in options if isinstance(options, list) else [root]:
        kind = flattened(_property(option, "type", root), root)
        found |= {
            one: option for one in CHOICES if one == kind.get("const") or [one] == kind.get("enum")
        }
    return found


def _per_call(value: object, where: Path, answers: Schema | None) -> Action:
    """The value names neither the allowed decisions nor a schema. The response_schema has both."""
    call = read_as(_ToolApproval, value, where)
    if not answers:
        return call.action(list(CHOICES), where)
    beside = (*where[:-1], "response_schema")
    if not (branches := _branches(answers)):
        raise invalid(beside, f"It allows none of the types {', '.join(CHOICES)}.")
    args = _property(_property(branches.get("edit"), "edited_action", answers), "args", answers)
    schema = {"$defs": answers.get("$defs", {})} | args if isinstance(args, dict) else None
    return _with_schema(call.action(list(branches), where), schema, beside)


def format_of(value: object) -> Format | None:
    """By any one of its fields, so that the others can be named if they are missing."""
    if isinstance(value, list):
        return "agent_inbox"
    if not isinstance(value, dict):
        return None
    if value.keys() & {"action_requests", "review_configs"}:
        return "langchain"
    if value.keys() & {"action_request", "config"}:
        return "agent_inbox"
    if value.get("type") == "tool_approval" or "tool_call_id" in value:
        return "langchain_per_call"
    return None


def read_value(
    value: Any, where: Path, response_schema: Schema | None
) -> tuple[Format, list[Action]]:
    match format_of(value):
        case "langchain":
            return "langchain", _batch(value, where)
        case "langchain_per_call":
            return "langchain_per_call", [_per_call(value, where, response_schema)]
        case "agent_inbox" if isinstance(value, dict):
            return "agent_inbox", [_human_interrupt(value, where)]
        case "agent_inbox":
            if not 1 <= len(value) <= limits.INTERRUPT_ACTIONS:
                raise invalid(
                    where,
                    f"Give 1 to {limits.INTERRUPT_ACTIONS} items, each with an action_request.",
                )
            return "agent_inbox", [_human_interrupt(v, (*where, n)) for n, v in enumerate(value)]
    raise invalid(
        where,
        "An interrupt's value is an object with action_request (Agent Inbox), or with "
        'action_requests or "type": "tool_approval" (LangChain).',
    )


def _human_response(action: Action, decision: ActionDecision) -> dict[str, Any]:
    match decision.type:
        case "approve":
            return {"type": "accept", "args": {"action": action.name, "args": action.args}}
        case "edit":
            return {"type": "edit", "args": {"action": action.name, "args": decision.args}}
        case "respond":
            return {"type": "response", "args": decision.text}
        case "reject":
            return {"type": "ignore", "args": None}


def _langchain_decision(action: Action, decision: ActionDecision) -> dict[str, Any]:
    if decision.type == "edit":
        edited = {"name": action.name, action.args_key: decision.args}
        return {"type": "edit", "edited_action": edited}
    return {"type": decision.type} | ({"message": decision.text} if decision.text else {})


def write_resume(kind: Format, actions: list[Action], decisions: list[ActionDecision]) -> Any:
    """What the app's `interrupt()` call is to return."""
    pairs = list(zip(actions, decisions, strict=True))
    if kind == "agent_inbox":
        return [_human_response(*pair) for pair in pairs]
    written = [_langchain_decision(*pair) for pair in pairs]
    return {"decisions": written} if kind == "langchain" else written[0]
