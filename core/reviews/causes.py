"""Why a review was opened, as people read it."""

CAUSES: dict[str, str] = {
    "requested": "Asked for a person",
    "unsure": "Unsure",
    "no_answer": "No answer",
    "follow_up": "Answered your question",
    "failed": "Assistant failed",
    "stalled": "No progress",
    "unsupported": "Not in its sources",
    "approval": "Large order",
    "no_findings": "No findings",
    "conflict": "Conflict",
    "degraded": "Degraded",
    "low_confidence": "Weak evidence",
    "outside": "An app asks",
}
