"""Traffic that goes on through crashes, and notes what it was promised."""

import random
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count
from typing import Any

import httpx2

from bench.turn import MESSAGES
from core import clock

_GIVE_UP_SECONDS = 180
_HOURS = range(13, 22)


@dataclass
class Promises:
    messages: list[tuple[str, str]] = field(default_factory=list)
    """Conversation and text of each message that was acknowledged."""
    decisions: list[str] = field(default_factory=list)
    orders: list[str] = field(default_factory=list)
    bookings: list[str] = field(default_factory=list)
    unconfirmed: list[str] = field(default_factory=list)
    cut_off: list[str] = field(default_factory=list)


class Traffic:
    def __init__(self, apis: Sequence[httpx2.Client]) -> None:
        self._apis, self._numbers, self._slots = apis, count(), count()
        self.promises, self.stop = Promises(), threading.Event()

    def _post(self, path: str, body: dict[str, Any]) -> httpx2.Response:
        """As a careful caller does: the same request again, until some process answers it."""
        deadline = time.monotonic() + _GIVE_UP_SECONDS
        while time.monotonic() < deadline:
            try:
                response = random.choice(self._apis).post(path, json=body)
                if response.status_code != 503:
                    return response
            except httpx2.ConnectError:
                pass
            except httpx2.TransportError:
                self.promises.cut_off.append(path)
            time.sleep(0.1)
        raise TimeoutError(f"Nobody answered {path}.")

    def _talk(self, slug: str, texts: Sequence[str]) -> tuple[str, dict[str, Any]]:
        ref = f"c{next(self._numbers)}"
        for number, text in enumerate(texts):
            body = {"conversation_id": ref, "text": text, "message_id": str(number)}
            turn = self._post(f"/clients/{slug}/messages", body).raise_for_status().json()
            self.promises.messages.append((ref, text))
        return ref, turn

    def ask_and_leave(self) -> None:
        """A stream's status line acknowledges the message. Nobody sends this one again."""
        ref, text = f"c{next(self._numbers)}", random.choice(MESSAGES)
        body = {"conversation_id": ref, "text": text}
        with (
            suppress(httpx2.TransportError),
            random.choice(self._apis).stream(
                "POST", "/clients/desk/messages/stream", json=body
            ) as response,
        ):
            if response.status_code == 200:
                self.promises.messages.append((ref, text))
                response.read()

    def escalate(self) -> None:
        ref, turn = self._talk("desk", ["I want to talk to a human"])
        body = {"type": "respond", "text": f"Decided for {ref}"}
        decided = self._post(f"/reviews/{turn['review_id']}/decision", body)
        # A 409 says that the first try counted, although its answer was lost.
        assert decided.status_code in {200, 409}, decided.text
        self.promises.decisions.append(ref)

    def _buy(self, promised: list[str], texts: Sequence[str]) -> None:
        ref, turn = self._talk("shop", texts)
        # A confirmation gives its number. A turn that was cut off three times waits for a person.
        (promised if "#" in turn["reply"] else self.promises.unconfirmed).append(ref)

    def order(self) -> None:
        texts = ["I want to order 2 kimchi for pickup", "Budi", "yes"]
        self._buy(self.promises.orders, texts)

    def book(self) -> None:
        rest, which = divmod(next(self._slots), 2)
        days, hour = divmod(rest, len(_HOURS))
        day = (clock.now() + timedelta(days=2 + days)).date()
        wish = f"book {('futsal', 'tennis')[which]} {day} {_HOURS[hour]:02}:00"
        self._buy(self.promises.bookings, [wish, "Budi", "yes"])

    def visit(self) -> None:
        kinds = [self.ask_and_leave, self.escalate, self.order, self.book]
        while not self.stop.wait(random.uniform(0, 1)):
            random.choices(kinds, weights=[8, 4, 2, 1])[0]()
