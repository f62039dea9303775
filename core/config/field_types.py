"""What all settings are made of."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, StringConstraints

from core import limits
from core.languages import languages


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("Input should be a number")
    return value


def _storable(value: str) -> str:
    if limits.UNSTORABLE.search(value):
        raise ValueError("Remove the NUL character")
    return value


def _known_language(code: str) -> str:
    if code not in languages():
        raise ValueError(f"Not a known language. Choose from {', '.join(languages())}")
    return code


Number = Annotated[float, BeforeValidator(_not_a_switch)]
Count = Annotated[int, BeforeValidator(_not_a_switch)]
Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=limits.MESSAGE_CHARS),
    AfterValidator(_storable),
]
Line = Annotated[Text, StringConstraints(min_length=1)]
Name = Annotated[Line, StringConstraints(max_length=limits.NAME_CHARS)]
LanguageCode = Annotated[str, AfterValidator(_known_language)]
Translated = Text | dict[LanguageCode, Text]
"""One text for all visitors, or one per language."""


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
