"""What all settings are made of."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, StringConstraints

from core import limits


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("Input should be a number")
    return value


def _storable(value: str) -> str:
    if limits.UNSTORABLE.search(value):
        raise ValueError("Remove the NUL character")
    return value


Number = Annotated[float, BeforeValidator(_not_a_switch)]
Count = Annotated[int, BeforeValidator(_not_a_switch)]
Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=limits.MESSAGE_CHARS),
    AfterValidator(_storable),
]
Line = Annotated[Text, StringConstraints(min_length=1)]
Name = Annotated[Line, StringConstraints(max_length=limits.NAME_CHARS)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
