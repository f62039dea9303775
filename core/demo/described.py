"""The shape of data/demo.yaml."""

from typing import Any

import yaml
from pydantic import BaseModel

from core.knowledge.entries import Entry
from core.settings import DATA


class Kind(BaseModel, extra="forbid"):
    """Conversations with one first intent. The rates are chances."""

    weight: float
    messages: float
    """On average."""
    routes: dict[str, float]
    """Each with its weight."""
    converts: float = 0
    unanswered: float = 0.08


class Place(BaseModel, extra="forbid"):
    site: str = ""
    channel: str = "widget"
    weight: float
    engagement: float | None = None
    """None where there is no widget to see."""


class Change(BaseModel, extra="forbid"):
    days_ago: int
    note: str
    settings: dict[str, Any]


class History(BaseModel, extra="forbid"):
    daily: int
    """Conversations."""
    weekend: float
    """Its traffic, as a share of a weekday's."""
    returning: float
    places: list[Place]
    languages: dict[str, float]
    intents: dict[str, Kind]
    publishes: list[Change] = []
    experiments: bool = False


class DemoClient(BaseModel, extra="forbid"):
    name: str
    template: str
    faq: list[Entry] = []
    conversations: list[list[str]]
    history: History


def described() -> dict[str, DemoClient]:
    found = yaml.safe_load((DATA / "demo.yaml").read_bytes())
    return {slug: DemoClient.model_validate(one) for slug, one in found.items()}
