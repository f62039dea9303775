"""The settings of the knowledge base's search."""

from pydantic import Field

from core.config.field_types import Count, Number, Section

MIN_SCORE = 0.55
SUGGEST_SCORE = 0.12
LIKELY = 0.003
"""From this chance on, a passage is worth a chat model's look."""


class Knowledge(Section):
    min_score: Number = Field(
        MIN_SCORE,
        ge=0,
        le=1,
        title="Least chance for an answer",
        description="An entry or passage is quoted if it is at least this likely to answer.",
    )
    suggest_score: Number = Field(
        SUGGEST_SCORE,
        ge=0,
        le=1,
        title="Least chance for a suggestion",
        description="From here up to the chance for an answer, up to three pages are suggested. "
        "1 suggests none.",
    )
    passages: Count = Field(
        10,
        ge=1,
        le=10,
        title="Passages retrieved",
        description="The most entries or passages that the chat model gets to read.",
    )
