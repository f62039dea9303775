"""Makes a click count once on a page that polls.

Streamlit's browser side notes a click, and sends it from a timer. A fragment's poll that falls due
in between carries the click as well, so a busy browser would send one message two or three times.
"""

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.BackMsg_pb2 import BackMsg

_CLICKS = {"trigger_value", "string_trigger_value", "chat_input_value", "json_trigger_value"}


def _without_clicks(frame: bytes) -> bytes:
    try:
        sent = BackMsg.FromString(frame)
    except Exception:
        return frame  # Streamlit reports what it cannot read.
    if not sent.rerun_script.is_auto_rerun:
        return frame
    widgets = sent.rerun_script.widget_states.widgets
    for at in reversed(range(len(widgets))):
        if widgets[at].WhichOneof("value") in _CLICKS:
            del widgets[at]
    return bytes(sent.SerializeToString())


class PollsCarryNoClicks:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def cleaned() -> Message:
            message = await receive()
            frame = message.get("bytes")
            return {**message, "bytes": _without_clicks(frame)} if frame else message

        from_console = scope["type"] == "websocket" and scope["path"].endswith("/_stcore/stream")
        await self._app(scope, cleaned if from_console else receive, send)
