"""Analyses that a replay had to make anew, kept in this process for the next preview.

Each says what it was made from, so a stale one is simply not reused.
"""

import threading
from collections import OrderedDict
from collections.abc import Mapping
from typing import Any

from core.replay.talks import Known, Said, Talk
from core.routing.facts import Analysis, Memory

_MOST = 30_000


class Keeper:
    def __init__(self) -> None:
        self._kept: OrderedDict[str, tuple[Any, ...]] = OrderedDict()
        self._lock = threading.Lock()

    def known_of(self, talk: Talk) -> dict[str, Known]:
        """By turn."""
        found = {}
        for said in (one for one in talk.events if isinstance(one, Said)):
            if kept := self._kept.get(said.turn_id):
                analysis = Analysis.model_validate_json(kept[0])
                found[said.turn_id] = Known(
                    analysis, Memory.model_validate_json(kept[1]), *kept[2:]
                )
            elif said.known:
                found[said.turn_id] = said.known
        return found

    def keep(self, known: Mapping[str, Known]) -> None:
        """As JSON, which takes far less room than the objects."""
        with self._lock:
            for turn_id, one in known.items():
                analysis = one.analysis.model_dump_json(exclude_defaults=True)
                memory = one.memory.model_dump_json(exclude_defaults=True)
                self._kept[turn_id] = (analysis, memory, one.config, one.sources, one.model)
            while len(self._kept) > _MOST:
                self._kept.popitem(last=False)
