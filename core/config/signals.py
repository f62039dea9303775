"""The settings of interest signals, and of the demo offer that they lead to."""

from typing import Literal

from pydantic import Field

from core.config.field_types import Count, Line, Number, Section

Strategy = Literal["patient", "balanced", "direct"]


class Interest(Section):
    threshold: Number = Field(
        5,
        ge=0,
        le=1_000_000,
        title="Interest for a demo offer",
        description="A demo is offered once the weights of a conversation's signals reach this.",
    )
    strategy: Strategy = Field(
        "balanced",
        title="Response strategy",
        description="patient keeps the offer until the visitor has no open question. balanced "
        "adds it to the answer. direct makes it instead of the answer.",
    )
    earliest_turn: Count = Field(
        1,
        ge=1,
        le=50,
        title="Earliest turn for an offer",
        description="No demo is offered before the visitor's message of this number. One that is "
        "asked for is always arranged.",
    )
    cooldown_turns: Count = Field(
        0,
        ge=0,
        le=50,
        title="Cool-down (turns)",
        description="This many of the visitor's messages pass without an offer after each offer.",
    )
    max_offers: Count = Field(
        1,
        ge=0,
        le=10,
        title="Offers per conversation",
        description="0 never offers a demo unasked.",
    )
    min_similarity: Number = Field(
        0.3,
        ge=0,
        le=1,
        title="Least similarity for a signal",
        description="How close a message must be to a signal's examples to fire it.",
    )
    use_model: bool = Field(
        True,
        title="Ask the chat model about unsure signals",
        description="It settles the signals that only just fire, or only just fail to.",
    )


class Signal(Section):
    description: Line = Field(title="Description", description="What the visitor shows.")
    examples: list[Line] = Field(
        min_length=1, max_length=100, title="Examples", description="Messages that show it."
    )
    counter_examples: list[Line] = Field(
        [],
        max_length=100,
        title="Counter-examples",
        description="Similar messages that do not show it.",
    )
    weight: Number = Field(
        1,
        ge=0,
        le=1_000,
        title="Weight",
        description="Added to the interest score each time that it counts.",
    )
    cap: Count = Field(
        1,
        ge=1,
        le=5,
        title="Cap (times counted)",
        description="It counts at most this often in a conversation. Saying the same thing again "
        "never counts.",
    )
    enabled: bool = Field(True, title="Enabled", description="When off, it never fires or counts.")
