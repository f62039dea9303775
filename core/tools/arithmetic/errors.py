from typing import Literal

from core.errors import InvalidError

Kind = Literal["unreadable", "zero_division", "too_large", "units", "undefined"]

_CAUSES: dict[Kind, str] = {
    "unreadable": "This is not a calculation that can be read. Write it as in (80 * 0.15) + 3.",
    "zero_division": "This divides by zero.",
    "too_large": "This calculation is too large.",
    "units": "These units do not go together.",
    "undefined": "This has no result among the real numbers.",
}


class CalculationError(InvalidError):
    def __init__(self, kind: Kind) -> None:
        super().__init__(_CAUSES[kind])
        self.kind = kind
