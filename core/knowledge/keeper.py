"""A server's background work on the indexes, so that no visitor waits for it."""

import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from sqlalchemy.exc import OperationalError

from core.accounts.access import SYSTEM
from core.clients.registry import Client, list_clients
from core.errors import ConflictError, SignalboxError
from core.knowledge.encoding import suit_encoder
from core.knowledge.keeping import compact_index, ready_index
from core.services import Services

log = logging.getLogger(__name__)

_LOOK_SECONDS = 1
# An import stores page by page. Whatever takes long waits until it seems to be over.
_QUIET_SECONDS = 3


@contextmanager
def _logged(client: Client) -> Iterator[None]:
    try:
        yield
    except ConflictError:
        pass  # The change that came between brings this work round again.
    except SignalboxError as error:
        log.error("The knowledge of %s is not ready. %s", client.slug, error)
    except Exception:
        log.exception("The knowledge of %s is not ready.", client.slug)


class _Keeper:
    def __init__(self, services: Services, pool: ThreadPoolExecutor, *, writes: bool) -> None:
        self._services, self._pool, self._writes = services, pool, writes
        self._versions: dict[int, int] = {}
        self._changed_at: dict[int, float] = {}

    def _settle(self, client: Client) -> None:
        with _logged(client):
            if self._writes:
                suit_encoder(self._services, client.id)
        with _logged(client):
            compact_index(self._services, client)

    def look(self) -> None:
        for client in (one for one in list_clients(self._services, SYSTEM) if not one.archived):
            if self._versions.get(client.id) != client.knowledge_version:
                with _logged(client):
                    ready_index(self._services, client)
                self._versions[client.id] = client.knowledge_version
                self._changed_at[client.id] = time.monotonic()
            elif time.monotonic() - self._changed_at.get(client.id, float("inf")) > _QUIET_SECONDS:
                del self._changed_at[client.id]
                self._pool.submit(self._settle, client)

    def run(self, stop: threading.Event) -> None:
        while not stop.wait(_LOOK_SECONDS):
            try:
                self.look()
            except OperationalError as error:
                log.warning("The indexes wait. %s", str(error.orig).partition("\n")[0])


@contextmanager
def keeping_indexes(services: Services, *, writes: bool) -> Iterator[None]:
    """Every index is ready on entering. A keeper that `writes` also changes encoders."""
    stop, pool = threading.Event(), ThreadPoolExecutor(1, "knowledge")
    keeper = _Keeper(services, pool, writes=writes)
    keeper.look()
    thread = threading.Thread(target=keeper.run, args=(stop,), name="keeper", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        pool.shutdown(wait=False, cancel_futures=True)
