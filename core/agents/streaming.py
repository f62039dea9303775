"""Passing on a reply while the chat model writes it, but only what has been checked."""

from collections.abc import Callable

from core.agents.claims.splitting import whole_sentences


class CheckedStream:
    def __init__(self, may_show: Callable[[str], bool], on_text: Callable[[str], None]) -> None:
        """`may_show` is asked at each sentence's end, of all that has been written so far."""
        self._may_show, self._on_text = may_show, on_text
        self._ended, self._open, self._shown = "", "", 0

    def __call__(self, piece: str) -> None:
        whole, self._open = whole_sentences(self._open + piece)
        for sentence in whole:
            self._ended += sentence
            if self._may_show(self._ended):
                self._on_text(self._ended[self._shown :])
                self._shown = len(self._ended)

    def finish(self) -> None:
        """For a reply that has passed as a whole."""
        if rest := (self._ended + self._open)[self._shown :]:
            self._on_text(f"{rest}\n")
