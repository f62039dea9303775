"""Streamed replies from any OpenAI-compatible endpoint, under one overall deadline."""

import copy
import functools
import json
import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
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
_STREAMED = {"stream": True, "stream_options": {"include_usage": True}}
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
    """What has arrived so far. Chunks are plain JSON, and endpoints leave out different keys."""

    raw: str = ""
    finish: str | None = None
    usage: dict[str, int] = field(default_factory=dict)
    calls: list[ToolCall] = field(default_factory=list)
    echoed: dict[str, Any] = field(default_factory=dict)
    _latest: dict[int | None, ToolCall] = field(default_factory=dict)

    def _add_call(self, piece: Any) -> None:
        index, given_id, function = piece.get("index"), piece.get("id"), piece.get("function") or {}
        name, call = function.get("name") or "", self._latest.get(index)
        # Gemini gives parallel calls the same index, or none. Only a call's first piece has a name.
        if call is None or (name and call.arguments and (not given_id or given_id != call.id)):
            call = self._latest[index] = ToolCall(f"call-{len(self.calls)}")
            self.calls.append(call)
        call.id, call.name = given_id or call.id, name or call.name
        call.arguments += function.get("arguments") or ""
        if signed := piece.get("extra_content"):
            call.echoed["extra_content"] = signed

    def _add_delta(self, delta: Any) -> None:
        if isinstance(content := delta.get("content") or "", list):
            # Mistral's reasoning models send parts, of which only `text` is for the reader.
            content = "".join(part.get("text", "") for part in content)
        self.raw += content
        for piece in delta.get("tool_calls") or []:
            self._add_call(piece)
        for name in ("reasoning_content", "reasoning_details"):
            if more := delta.get(name):
                self.echoed[name] = self.echoed[name] + more if name in self.echoed else more

    def add(self, chunk: Any) -> None:
        try:
            for choice in chunk.get("choices") or []:
                self.finish = choice.get("finish_reason") or self.finish
                self._add_delta(choice.get("delta") or {})
            if spent := chunk.get("usage"):
                sent, received = spent.get("prompt_tokens"), spent.get("completion_tokens")
                self.usage = {"input": int(sent or 0), "output": int(received or 0)}
        except (AttributeError, TypeError, ValueError) as error:
            raise ChatError("The endpoint's reply was not a chat completion stream.") from error

    @property
    def written(self) -> str:
        return self.raw + "".join(call.name + call.arguments for call in self.calls)


class _Reader(threading.Thread):
    """The client's own timeout restarts with every byte, so this reads while the caller keeps time.

    It also hands the text on, since waking the caller for each chunk costs more than parsing it.
    """

    def __init__(self, request: Callable[[], Any], on_text: Callable[[str], None]) -> None:
        super().__init__(name="chat", daemon=True)
        self._request, self._on_text, self._shown = request, on_text, ""
        self._taking, self._ended = threading.Lock(), False
        self.got = _Stream()
        self.stream: Any = None
        self.error: Exception | None = None

    def _chunks(self) -> Iterator[Any]:
        try:
            self.stream = self._request()
            yield from self.stream
        except Exception as error:
            # An endpoint's error body may repeat the key, so only its kind is kept.
            status = getattr(error, "status_code", None)
            cause = f"HTTP {status}" if status else type(error).__name__
            wait = retry_after(cast(Any, error).response.headers) if status else None
            raise ChatError(f"The chat model failed ({cause}).", status, wait) from error

    def _take(self, chunk: Any) -> None:
        self.got.add(chunk)
        visible = _visible(self.got.raw)
        if len(self.got.written) > _MOST_CHARS or len(visible) > limits.REPLY_CHARS:
            raise ChatError("The chat model's reply was too long.")
        if visible.startswith(self._shown) and visible != self._shown:
            self._on_text(visible[len(self._shown) :])
            self._shown = visible

    def run(self) -> None:
        try:
            for chunk in self._chunks():
                with self._taking:
                    if self._ended:
                        break
                    self._take(chunk)
        except Exception as error:
            self.error = error
        finally:
            self.end()

    def end(self) -> None:
        """After this `got` stays as it is, and no more text is handed on."""
        with self._taking:
            self._ended = True
            if self.stream:
                self.stream.close()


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
        # Untyped: building the library's classes for each chunk costs more than all else here.
        self._post = functools.partial(
            client.post,
            "/chat/completions",
            cast_to=object,
            stream=True,
            stream_cls=openai.Stream[object],
        )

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
        """Hands each new piece of visible text to `on_text`. `partial` accepts a cut-off reply."""
        options = options or {}
        note_request(messages, options)
        if self._meter:
            self._meter.check()
        body = {"model": self.name, "messages": list(messages), **_STREAMED, **options}
        deadline = Deadline.after(seconds, stop)
        how: Any = {"timeout": seconds, "security": {"bearer_auth": True}}
        reader = _Reader(lambda: self._post(body=body, options=how), on_text)
        reader.start()
        while reader.is_alive() and (left := deadline.left):
            reader.join(min(left, _POLL_SECONDS))
        late, got = reader.is_alive(), reader.got
        reader.end()

        note_reply(
            got.raw, [{"id": c.id, "name": c.name, "arguments": c.arguments} for c in got.calls]
        )
        if reader.stream:
            self._charge([messages, options.get("tools")], got)
        if late:
            raise ChatError(f"The chat model did not finish within {seconds:g} s.")
        if reader.error:
            raise reader.error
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


def configured_model(settings: Settings) -> ChatModel | None:
    """A key alone switches nothing on: it may be in the environment for another program."""
    if not settings.model or not (settings.openai_base_url or settings.openai_api_key):
        return None
    key = settings.openai_api_key and settings.openai_api_key.get_secret_value()
    return ChatModel(settings.model, settings.openai_base_url, key or None)
