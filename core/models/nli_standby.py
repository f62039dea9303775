"""The NLI model for replies. It loads in the background, so that no turn waits for a download."""

import atexit
import logging
import threading
from functools import cache

from core.deadline import Deadline
from core.errors import UnavailableError
from core.models.nli import Nli, load_nli

log = logging.getLogger(__name__)

# From the disk it loads well within this.
_PATIENCE_SECONDS = 3
_RETRY_SECONDS = 300


class Standby:
    def __init__(self, name: str) -> None:
        self._name, self._lock = name, threading.Lock()
        self._model: Nli | None = None
        self._loading: threading.Thread | None = None
        self._patience = self._pause = Deadline.after(0)

    def start(self) -> None:
        """After a failure it tries again, but not at once."""
        with self._lock:
            if self._model or self._pause.left or (self._loading and self._loading.is_alive()):
                return
            if self._loading is None:
                self._patience = Deadline.after(_PATIENCE_SECONDS)
            self._loading = threading.Thread(target=self._load, name="nli", daemon=True)
            self._loading.start()
            # Python aborts if it ends while a thread is inside ONNX Runtime.
            atexit.register(self._loading.join, _PATIENCE_SECONDS)

    def _load(self) -> None:
        try:
            self._model = load_nli(self._name)
        except UnavailableError as error:
            self._pause = Deadline.after(_RETRY_SECONDS)
            log.warning("%s Until it is, worded replies are checked by rules alone.", error)

    def model(self, seconds: float) -> Nli | None:
        """None unless it is ready. Only in the first moments of loading is it waited for."""
        self.start()
        if self._loading and not self._model:
            self._loading.join(min(seconds, self._patience.left))
        return self._model


standby = cache(Standby)
