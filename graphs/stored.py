"""Graph state is plain, versioned JSON in a checkpoint, and a validated model in a node.

LangGraph hands back half-built objects, with no error, when a checkpointed class has changed.
So no class goes into a checkpoint. A new field needs only a default; any other change raises that
graph's VERSION and is converted in its `read_state`.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel

Json = dict[str, Any]
T = TypeVar("T", bound=BaseModel)


class UnreadableStateError(Exception):
    pass


def read_stored(shape: type[T], channels: Mapping[str, Any], expected: int) -> T:
    if (version := channels.get("version")) != expected:
        found = "missing" if version is None else f"of version {version}, not {expected}"
        raise UnreadableStateError(f"The run's state is {found}.")
    return shape.model_validate(channels)


def as_json(model: BaseModel) -> Json:
    return model.model_dump(mode="json")
