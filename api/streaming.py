"""A turn as server-sent events: any number of `text`, then its result or an `error`."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable

from fastapi.sse import EventSourceResponse, format_sse_event
from pydantic import BaseModel
from sqlalchemy.exc import OperationalError

from api.admission import turn_threads
from core.errors import SignalboxError
from graphs.routing.turns import OnText

_POSTPONED = "The message is stored, but the database stopped answering. Its reply will follow."


def stream_turn(last_event: str, answer: Callable[[OnText], BaseModel]) -> EventSourceResponse:
    loop = asyncio.get_running_loop()
    pieces: asyncio.Queue[str | None] = asyncio.Queue()

    def on_text(piece: str) -> None:
        loop.call_soon_threadsafe(pieces.put_nowait, piece)

    # Started outside the stream, so the turn finishes even if the caller hangs up.
    result = loop.run_in_executor(turn_threads, answer, on_text)
    result.add_done_callback(lambda _: pieces.put_nowait(None))

    async def events() -> AsyncIterator[bytes]:
        while (piece := await pieces.get()) is not None:
            yield format_sse_event(event="text", data_str=json.dumps({"text": piece}))
        try:
            yield format_sse_event(event=last_event, data_str=result.result().model_dump_json())
        except (SignalboxError, OperationalError) as error:
            detail = str(error) if isinstance(error, SignalboxError) else _POSTPONED
            yield format_sse_event(event="error", data_str=json.dumps({"detail": detail}))

    return EventSourceResponse(
        events(), headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    )
