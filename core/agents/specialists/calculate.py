"""Exact arithmetic. A chat model may restate the question, and never gives the result."""

import re
from contextlib import suppress

from core.agents.brief import Brief
from core.agents.state import Report
from core.agents.toolbox import Toolbox
from core.models.chat import ChatError
from core.tools.calculator import Calculation, CalculationError

_NUMBERS = re.compile(r"\d")
_RESTATE = "Reply with that expression or conversion alone."


def _calculated(brief: Brief) -> Calculation:
    tools = Toolbox(brief)
    try:
        return tools.calculate(brief.message, brief.turn.reading.language)
    except CalculationError as error:
        if error.kind == "unreadable" and brief.chat:
            with suppress(ChatError):
                return tools.calculate(brief.ask(brief.prompt(_RESTATE)).text.strip("`\n "), "en")
        raise


def spelled_out(result: Calculation) -> str:
    """With the expression, so that the visitor sees how the question was read."""
    return f"{result.expression} {'=' if result.exact else '≈'} {result.shown}"


def work(brief: Brief) -> Report:
    notes = brief.turn.memory.notes
    try:
        result = _calculated(brief)
    except CalculationError as error:
        why = f"The calculator gave no result ({error.kind.replace('_', ' ')})."
        # "That" would otherwise mean a result from before the one that the visitor has in mind.
        notes = (
            notes.model_copy(update={"value": None}) if _NUMBERS.search(brief.message) else notes
        )
        return Report(status="failed", why=why, say=[f"sum_{error.kind}"], notes=notes)
    notes = notes.model_copy(update={"value": result.value})
    return Report(status="done", why="", text=spelled_out(result), notes=notes)
