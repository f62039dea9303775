"""The settings of when a person is asked, and how long they have."""

from pydantic import Field

from core.config.field_types import Count, Number, Section


class Review(Section):
    after_unsure_turns: Count = Field(
        2,
        ge=0,
        le=10,
        title="Unsure turns before a person",
        description="This many unsure turns running open a review. 0 keeps on clarifying.",
    )
    on_no_answer: bool = Field(
        True,
        title="Ask a person when there is no answer",
        description="When off, the assistant says that it does not know.",
    )
    on_request: bool = Field(
        True,
        title="Ask a person when the visitor wants one",
        description="When off, the assistant says that nobody is available.",
    )
    on_unsupported: bool = Field(
        True,
        title="Hold a reply that its sources do not bear out",
        description="For a price, number or link that they lack. When off, the source is quoted "
        "instead.",
    )
    after_stalls: Count = Field(
        3,
        ge=0,
        le=10,
        title="Turns without progress before a person",
        description="One specialist fails, asks again or repeats its answer this many times "
        "running. 0 lets it go on.",
    )
    overdue_minutes: Number = Field(
        15,
        gt=0,
        le=10_080,
        title="Overdue after (min)",
        description="A review that waits this long is flagged, and the visitor is told once.",
    )
    claim_minutes: Number = Field(
        2,
        gt=0,
        le=1_440,
        title="Claim lasts (min)",
        description="An abandoned claim returns to the queue after this long.",
    )
    takeover_idle_minutes: Number = Field(
        10,
        gt=0,
        le=1_440,
        title="Takeover ends after idle (min)",
        description="A conversation goes back to the assistant once its operator has been away "
        "this long.",
    )
    check_share: Number = Field(
        0.02,
        ge=0,
        le=1,
        title="Share of answers checked",
        description="The share of confident automatic answers that are put up for a check after "
        "the fact.",
    )
