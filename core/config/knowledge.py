"""The settings of the knowledge base's search."""

from pydantic import Field

from core.config.field_types import Count, Number, Section

MIN_SCORE = 0.55


class Knowledge(Section):
    min_score: Number = Field(
        MIN_SCORE,
        ge=0,
        le=1,
        title="Least match for an answer",
        description="An entry or chunk that matches the question less than this is not an answer.",
    )
    passages: Count = Field(
        3,
        ge=1,
        le=10,
        title="Passages retrieved",
        description="How many entries or chunks the chat model and the operator get to see.",
    )
