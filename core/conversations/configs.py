"""The config that a stored turn ran under."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection

from core.config import cascade
from core.config.editing import load_version
from core.config.schema import Config
from core.errors import SignalboxError
from core.experiments.enrolling import overlay, recorded_variants


def site_of(inputs: Mapping[str, Any], latest: str | None) -> str | None:
    """`latest` is its conversation's, for a turn from before each stored its own."""
    return inputs.get("site") if "sources" in inputs else latest


@dataclass
class PastConfigs:
    client_id: int
    _merged: dict[str, Config | None] = field(default_factory=dict)

    def of(self, db: Connection, inputs: Mapping[str, Any], site: str | None) -> Config | None:
        """None for a turn that was not routed, or whose layers no longer fit together."""
        if not (versions := inputs.get("config")):
            return None
        if (key := repr((site, versions, inputs.get("variants")))) not in self._merged:
            chain = cascade.Scope(self.client_id, site).chain()
            try:
                layers = [load_version(db, link, versions.get(link.layer, 0)) for link in chain]
                variants = recorded_variants(db, self.client_id, inputs)
                config = cascade.merge([*layers, overlay(list(variants.values()))]).config
            except SignalboxError:
                config = None
            self._merged[key] = config
        return self._merged[key]
