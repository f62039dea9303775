"""JSON from any OpenAI-compatible endpoint, whichever ways of asking for it that one supports."""

import json
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import json_repair
from pydantic import BaseModel, ValidationError
from tenacity import RetryCallState, Retrying, retry_if_exception, wait_random_exponential

from core import limits
from core.deadline import Deadline
from core.models.chat import ChatError, ChatMessage, ChatModel, Completion

T = TypeVar("T", bound=BaseModel)
Schema = dict[str, Any]

_ATTEMPTS = 3
_BACKOFF = wait_random_exponential(multiplier=1, min=0.2, max=10)
_PASSING = {408, 429, 500, 502, 503, 504, 529}


@dataclass(frozen=True)
class Form(Generic[T]):
    """What to ask for. The schema is flat and strict; the model that reads it is tolerant."""

    reader: type[T]
    schema: Schema
    most_tokens: int

    def prompt(self, instructions: str, content: str) -> list[ChatMessage]:
        # Some servers turn the schema into a grammar without showing it to the model.
        shape = f"Reply with one JSON object of this schema:\n{json.dumps(self.schema)}"
        return [
            {"role": "system", "content": f"{instructions}\n\n{shape}"},
            {"role": "user", "content": content},
        ]

    def read(self, reply: str) -> T:
        """Finds the object inside a fence or prose, and keeps what is whole of a cut-off one."""
        try:
            found = json_repair.loads(reply[max(reply.find("{"), 0) :])
            found = found[0] if isinstance(found, list) and found else found
            clean = limits.UNSTORABLE.sub("", json.dumps(found, ensure_ascii=False))
            return self.reader.model_validate_json(clean.replace("\\u0000", " "))
        except (ValidationError, ValueError, RecursionError):
            raise ChatError("The chat model's reply was not the JSON that was asked for.") from None


def record_of(**fields: Schema) -> Schema:
    required = list(fields)
    return {
        "type": "object",
        "properties": fields,
        "required": required,
        "additionalProperties": False,
    }


def list_of(items: Schema, most: int) -> Schema:
    return {"type": "array", "items": items, "maxItems": most}


def _ways(form: Form[T]) -> list[dict[str, Any]]:
    """The last one also suits models that refuse `temperature` or `max_tokens`."""
    steady = {"temperature": 0, "max_tokens": form.most_tokens}
    schema = {"name": form.reader.__name__.lstrip("_"), "strict": True, "schema": form.schema}
    return [
        steady | {"response_format": {"type": "json_schema", "json_schema": schema}},
        steady | {"response_format": {"type": "json_object"}},
        {},
    ]


def ask_for_json(
    chat: ChatModel,
    form: Form[T],
    messages: Sequence[ChatMessage],
    seconds: float,
    deadline: Deadline,
    paced: Callable[[], AbstractContextManager[None]],
) -> Completion:
    """Each request is made inside `paced`, and may take `seconds`."""
    ways = _ways(form)

    def request() -> Completion:
        for way in range(chat.quirks.json_way, len(ways)):
            try:
                with paced():
                    limit = min(seconds, round(deadline.left, 1))
                    completion = chat.complete(
                        messages, limit, options=ways[way], stop=deadline.stop, partial=True
                    )
            except ChatError as error:
                if error.status not in {400, 422, 501} or way == len(ways) - 1:
                    raise
            else:
                chat.quirks.json_way = way
                break
        return completion

    def pause(state: RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        return max(_BACKOFF(state), (isinstance(error, ChatError) and error.wait) or 0)

    def spent(state: RetryCallState) -> bool:
        too_long = state.upcoming_sleep >= min(deadline.left, seconds)
        return state.attempt_number >= _ATTEMPTS or too_long

    passing = retry_if_exception(lambda e: isinstance(e, ChatError) and e.status in _PASSING)
    retrying = Retrying(retry=passing, wait=pause, stop=spent, sleep=deadline.sleep, reraise=True)
    return retrying(request)
