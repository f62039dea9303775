"""A chat endpoint on loopback that takes a fixed time."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECONDS = 0.5
_WORDS = ["Our ", "help ", "pages ", "cover ", "this ", "in ", "full. ", "I ", "hope ", "so."]


@contextmanager
def slow_model() -> Iterator[tuple[str, list[float]]]:
    """Gives its URL, and a list of how long each reply really took."""
    took: list[float] = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            began = time.perf_counter()
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for number, word in enumerate(_WORDS, 1):
                time.sleep(max(0, began + SECONDS * number / len(_WORDS) - time.perf_counter()))
                chunk = {"choices": [{"index": 0, "delta": {"content": word}}]}
                self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())
            self.wfile.write(b"data: [DONE]\n\n")
            took.append(time.perf_counter() - began)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket.listen(256)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", took
        finally:
            server.shutdown()
