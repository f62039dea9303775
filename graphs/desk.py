"""The one place that wires a process together. Pages, routes and the worker all use a Desk."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from core import ids
from core.conversations.work import release_leases
from core.models.chat import configured_model
from core.services import Services
from core.settings import Settings, read_settings
from graphs.checkpoints import open_checkpoints
from graphs.routing.graph import build_graph

if TYPE_CHECKING:
    from core.tracing.langfuse_export import LangfuseExporter

TURNS_AT_ONCE = 32
_ANALYSIS_THREADS = 5 * TURNS_AT_ONCE


class Desk:
    def __init__(self, settings: Settings) -> None:
        with ExitStack() as stack:
            self.services = Services(settings)
            stack.callback(self.services.close)
            self.services.encoder.embed("")
            self.name = self._take_name(stack)
            release_leases(self.services, self.name)

            self.chat = configured_model(settings)
            self.exporter = _langfuse_exporter(settings)
            if self.exporter:
                stack.callback(self.exporter.close)
            self.checkpoints = stack.enter_context(open_checkpoints(self.services))
            self.graph = build_graph().compile(self.checkpoints)
            self.analysis_pool = ThreadPoolExecutor(_ANALYSIS_THREADS, "analysis")
            stack.callback(self.analysis_pool.shutdown, wait=False, cancel_futures=True)
            self.close = stack.pop_all().close

    def _take_name(self, stack: ExitStack) -> str:
        """A name that no live process has, and that a restarted one gets again.

        The system drops a file lock when its holder dies. Whoever takes the lock next therefore
        knows that leases and jobs under that name are orphaned, and may take them at once.
        """
        place = ids.digest(f"{socket.gethostname()}:{self.services.home}")[:8]
        for number in count(1):
            lock = FileLock(self.services.home / f"process-{number}.lock", thread_local=False)
            try:
                stack.enter_context(lock.acquire(blocking=False))
            except Timeout:
                continue
            break
        return f"{place}-{number}"


def _langfuse_exporter(settings: Settings) -> "LangfuseExporter | None":
    if not (settings.langfuse_public_key and settings.langfuse_secret_key):
        return None
    from core.tracing.langfuse_export import LangfuseExporter

    secret_key = settings.langfuse_secret_key.get_secret_value()
    return LangfuseExporter(settings.langfuse_base_url, settings.langfuse_public_key, secret_key)


_opening = threading.Lock()
_desk: Desk | None = None


def get_desk() -> Desk:
    """This process's desk, opened from the environment on first use."""
    global _desk
    with _opening:
        _desk = _desk or Desk(read_settings())
        return _desk
