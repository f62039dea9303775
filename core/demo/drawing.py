"""Three months of bulk traffic, drawn by lot. None of it has a transcript."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import count
from random import Random
from typing import Any, TypeVar

from core.analytics.course import INFORMATION, JOIN, TRANSACTION, Trait
from core.analytics.facts import View
from core.analytics.keys import micros, thread_key, visitor_key
from core.demo.described import History, Kind, Place
from core.experiments.simulated import Trial

T = TypeVar("T")

DAYS = 90
_GROWTH = 0.4
_TRANSACTING = frozenset({"transaction", "booking"})


@dataclass(frozen=True)
class Day:
    talks: list[dict[str, Any]]
    views: list[View]


def _pick(lot: Random, weights: Mapping[T, float]) -> T:
    return lot.choices(list(weights), list(weights.values()))[0]


def _course(lot: Random, intent: str, kind: Kind, factor: float) -> tuple[str, Trait, bool]:
    """Its route, its traits, and whether it converted."""
    route = _pick(lot, kind.routes)
    steps, traits = set(route.split(JOIN)), Trait.HANDLED
    answered, converted = lot.random() >= kind.unanswered, lot.random() < kind.converts * factor
    if "human" in steps:
        traits |= Trait.PERSON
    elif answered or converted:
        traits |= Trait.ANSWERED
    if intent in INFORMATION:
        traits |= Trait.INFORMED
    if intent in INFORMATION | TRANSACTION:
        # A shop's conversion is an order or a booking, which must have been begun.
        if began := bool(steps & _TRANSACTING):
            traits |= Trait.TRANSACTING | (Trait.LED_ON if intent in INFORMATION else Trait(0))
        if converted := converted and began:
            traits |= Trait.TRANSACTED
    return route, traits, converted


class Traffic:
    """The same history and end give the same traffic, so a load that was cut off can go on."""

    def __init__(self, client_id: int, history: History, trials: Sequence[Trial]) -> None:
        self._client_id, self._history, self._trials = client_id, history, trials
        self._lot, self._numbers = Random(history.daily), count()
        self._met: list[tuple[str, Place, str]] = []

    def _visitor(self) -> tuple[str, Place, str]:
        lot, history = self._lot, self._history
        if self._met and lot.random() < history.returning:
            # Most come back within days, and a few after weeks.
            back = int(lot.weibullvariate(8 * history.daily, 0.8))
            if back < len(self._met):
                return self._met[-1 - back]
        (place,) = lot.choices(history.places, [one.weight for one in history.places])
        self._met.append((f"bulk-{next(self._numbers)}", place, _pick(lot, history.languages)))
        return self._met[-1]

    def _converse(self, began: datetime, day: Day) -> None:
        lot, intents = self._lot, self._history.intents
        ref, place, language = self._visitor()
        intent = _pick(lot, {name: kind.weight for name, kind in intents.items()})
        factor = 1.0
        for trial in self._trials:
            factor *= trial.conversion_factor(ref, began)
        route, traits, converted = _course(lot, intent, intents[intent], factor)
        messages = 1 + int(lot.expovariate(1) * (intents[intent].messages - 0.5))
        day.talks.append(
            {
                "thread": thread_key(self._client_id, f"bulk-{next(self._numbers)}"),
                "visitor": visitor_key(self._client_id, ref),
                "started_at": began,
                "site": place.site,
                "channel": place.channel,
                "language": language,
                "intent": intent,
                "route": route,
                "traits": int(traits),
                "messages": max(messages, route.count(JOIN) + 1, 2 * converted),
                "converted_at": began if converted else None,
                "simulated": True,
            }
        )
        if place.engagement:
            seen_by = [ref]
            while lot.random() >= place.engagement:
                seen_by.append(f"bulk-{next(self._numbers)}")
            keys = (visitor_key(self._client_id, one) for one in seen_by)
            day.views.extend(View(micros(began), key, place.site, place.channel) for key in keys)

    def _moments(self, day: date, age: int, zone: tzinfo | None) -> list[datetime]:
        usual = self._history.daily * (1 + _GROWTH * (0.5 - age / DAYS))
        usual *= self._history.weekend if day.weekday() >= 5 else 1
        size = round(self._lot.gauss(usual, usual**0.5))
        hours = sorted(self._lot.triangular(6, 23, 13) for _ in range(size))
        return [datetime.combine(day, time(), zone) + timedelta(hours=hour) for hour in hours]

    def days(self, end: datetime) -> Iterator[Day]:
        """`end` is in the client's time zone."""
        for age in range(DAYS, -1, -1):
            day = Day([], [])
            for began in self._moments(end.date() - timedelta(age), age, end.tzinfo):
                if began < end:
                    self._converse(began, day)
            yield day
