"""Streamed replies from any OpenAI-compatible endpoint, under one overall deadline."""

import copy
import json
import queue
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, Self, TypedDict, cast

from core import limits
from core.deadline import Deadline
from core.pacing.retry_after import retry_after
from core.settings import Settings
from core.tracing.generations import note_reply, note_request

_THOUGHT = re.compile(r"^.*</think>|<think>.*", re.DOTALL)
_MOST_CHARS = 200_000
_POLL_SECONDS = 0.2
_TOKEN = re.compile(r"\w{1,7}|[^\w\s]{1,2}")


class ChatMessage(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class ChatError(Exception):
    """The model gave no usable reply. The text goes in the trace, so it holds no secret."""

    def __init__(self, text: str, status: int | None = None, wait: float | None = None) -> None:
        super().__init__(text)
        self.status = status
        self.wait = wait
        """The endpoint's Retry-After."""


@dataclass
class ToolCall:
    id: str = ""
    name: str = ""
    arguments: str = ""
    echoed: dict[str, Any] = field(default_factory=dict)
    """Gemini signs a call, and refuses the next request without the signature."""


@dataclass(frozen=True)
class Completion:
    text: str
    usage: dict[str, int] = field(default_factory=dict)
    calls: Sequence[ToolCall] = ()
    echoed: Mapping[str, Any] = field(default_factory=dict)
    """The reasoning behind the calls, which DeepSeek and OpenRouter want back with them."""

    def as_message(self, calls: Sequence[ToolCall]) -> dict[str, Any]:
        made = [
            {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
            | c.echoed
            for c in calls
        ]
        return {"role": "assistant", "content": self.text, "tool_calls": made, **self.echoed}


class Meter(Protocol):
    def check(self) -> None:
        """Raises ChatError if no more may be spent."""

    def record(self, model: str, sent: int, received: int, *, estimated: bool) -> None: ...


def estimate_tokens(text: str) -> int:
    """For where no server has counted: each model has a tokenizer of its own."""
    return len(_TOKEN.findall(text))


def _visible(raw: str) -> str:
    """The text without the reasoning that some models put first, or the start of its tag."""
    text = _THOUGHT.sub("", raw).lstrip()
    return "" if "<think>".startswith(text) else limits.UNSTORABLE.sub("", text)


@dataclass
class _Stream:
    """What has arrived so far."""

    raw: str = ""
    finish: str | None = None
    usage: dict[str, int] = field(default_factory=dict)
    calls: list[ToolCall] = field(default_factory=list)
    echoed: dict[str, Any] = field(default_factory=dict)
    _latest: dict[int | None, ToolCall] = field(default_factory=dict)

    def _add_call(self, piece: Any) -> None:
        call, function = self._latest.get(piece.index), piece.function
        name, arguments = (
            (function and function.name) or "",
            (function and function.arguments) or "",
        )
        # Gemini gives parallel calls the same index, or none. Only a call's first piece has a name.
        if call is None or (name and call.arguments and (not piece.id or piece.id != call.id)):
            call = self._latest[piece.index] = ToolCall(f"call-{len(self.calls)}")
            self.calls.append(call)
        call.id, call.name = piece.id or call.id, name or call.name
        call.arguments += arguments
        if signed := getattr(piece, "extra_content", None):
            call.echoed["extra_content"] = signed

    def _add_delta(self, delta: Any) -> None:
        if isinstance(content := delta.content or "", list):
            # Mistral's reasoning models send parts, of which only `text` is for the reader.
            content = "".join(part.get("text", "") for part in content)
        self.raw += content
        for piece in delta.tool_calls or []:
            self._add_call(piece)
        for name in ("reasoning_content", "reasoning_details"):
            if more := getattr(delta, name, None):
                self.echoed[name] = self.echoed[name] + more if name in self.echoed else more

    def add(self, chunk: Any) -> None:
        for choice in chunk.choices or []:
            self.finish = choice.finish_reason or self.finish
            if choice.delta:
                self._add_delta(choice.delta)
        if spent := chunk.usage:
            self.usage = {"input": spent.prompt_tokens or 0, "output": spent.completion_tokens or 0}

    @property
    def written(self) -> str:
        return self.raw + "".join(call.name + call.arguments for call in self.calls)


@dataclass
class Quirks:
    """What an endpoint was seen to refuse for one model."""

    json_way: int = 0
    """The first way of asking for JSON that it has not refused."""
    refuses_temperature: bool = False


class ChatModel:
    def __init__(self, name: str, base_url: str | None, api_key: str | None) -> None:
        # Imported here: it takes a second, which an install without a chat model need not pay.
        import openai

        self.name = name
        self._meter: Meter | None = None
        self._quirks: dict[str, Quirks] = {}
        # Local servers need no key, but the client refuses an empty one.
        client = openai.OpenAI(
            base_url=base_url or "https://api.openai.com/v1",
            api_key=api_key or "none",
            max_retries=0,
        )
        # Its first use imports for half a second, which the first visitor should not wait for.
        self._completions = client.chat.completions

    @property
    def quirks(self) -> Quirks:
        return self._quirks.setdefault(self.name, Quirks())

    def using(self, meter: Meter, name: str = "") -> Self:
        """The same endpoint, on somebody's account, and perhaps another of its models."""
        other = copy.copy(self)
        other._meter, other.name = meter, name or self.name
        return other

    def complete(
        self,
        messages: Sequence[Mapping[str, Any]],
        seconds: float,
        on_text: Callable[[str], None] = lambda _: None,
        *,
        options: Mapping[str, Any] | None = None,
        stop: threading.Event | None = None,
        partial: bool = False,
    ) -> Completion:
        """Hands each new piece of visible text to `on_text`. `partial` accepts a cut-off reply.

        The client's own timeout restarts with every byte, so a thread reads while this one keeps
        the deadline.
        """
        note_request(messages, options or {})
        if self._meter:
            self._meter.check()
        deadline = Deadline.after(seconds, stop)
        chunks: queue.SimpleQueue[Any] = queue.SimpleQueue()
        streams: list[Any] = []
        threading.Thread(
            target=self._read, args=(messages, options or {}, seconds, chunks, streams), daemon=True
        ).start()

        got, shown = _Stream(), ""
        try:
            while (chunk := _next(chunks, deadline, seconds)) is not None:
                got.add(chunk)
                visible = _visible(got.raw)
                if len(got.written) > _MOST_CHARS or len(visible) > limits.REPLY_CHARS:
                    raise ChatError("The chat model's reply was too long.")
                if visible.startswith(shown) and visible != shown:
                    on_text(visible[len(shown) :])
                    shown = visible
        except (AttributeError, TypeError) as error:
            raise ChatError("The endpoint's reply was not a chat completion stream.") from error
        finally:
            note_reply(
                got.raw, [{"id": c.id, "name": c.name, "arguments": c.arguments} for c in got.calls]
            )
            for stream in streams:
                stream.close()
                self._charge([messages, (options or {}).get("tools")], got)

        if not (text := _visible(got.raw).strip()) and not got.calls:
            raise ChatError("The chat model's reply was empty, or not a stream.")
        if got.finish in {"content_filter", "error"} or (got.finish == "length" and not partial):
            raise ChatError(f"The chat model's reply was cut off ({got.finish}).")
        return Completion(text, got.usage, got.calls, got.echoed)

    def _charge(self, sent: object, got: _Stream) -> None:
        """A reply that was cut off, or came without a count, has been paid for all the same."""
        if self._meter:
            counted = any(got.usage.values())
            written = (json.dumps(sent, ensure_ascii=False), got.written)
            tokens = got.usage.values() if counted else map(estimate_tokens, written)
            self._meter.record(self.name, *tokens, estimated=not counted)

    def _read(
        self,
        messages: Sequence[Mapping[str, Any]],
        options: Mapping[str, Any],
        seconds: float,
        chunks: queue.SimpleQueue[Any],
        streams: list[Any],
    ) -> None:
        try:
            stream = self._completions.create(
                model=self.name,
                messages=cast(Any, messages),
                stream=True,
                stream_options={"include_usage": True},
                timeout=seconds,
                extra_body=options or None,
            )
            streams.append(stream)
            for chunk in stream:
                chunks.put(chunk)
            chunks.put(None)
        except Exception as error:
            chunks.put(error)


def _next(chunks: queue.SimpleQueue[Any], deadline: Deadline, seconds: float) -> Any:
    while True:
        if not (left := deadline.left):
            raise ChatError(f"The chat model did not finish within {seconds:g} s.")
        with suppress(queue.Empty):
            item = chunks.get(timeout=min(left, _POLL_SECONDS))
            break
    if isinstance(item, Exception):
        # An endpoint's error body may repeat the key, so only its kind is kept.
        status = getattr(item, "status_code", None)
        cause = f"HTTP {status}" if status else type(item).__name__
        wait = retry_after(cast(Any, item).response.headers) if status else None
        raise ChatError(f"The chat model failed ({cause}).", status, wait) from item
    return item


def configured_model(settings: Settings) -> ChatModel | None:
    """A key alone switches nothing on: it may be in the environment for another program."""
    if not settings.model or not (settings.openai_base_url or settings.openai_api_key):
        return None
    key = settings.openai_api_key and settings.openai_api_key.get_secret_value()
    return ChatModel(settings.model, settings.openai_base_url, key or None)
