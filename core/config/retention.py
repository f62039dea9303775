"""How long a client's data is kept."""

from pydantic import Field

from core.config.field_types import Count, Section

_MOST_DAYS = 36_500


class Retention(Section):
    transcript_days: Count = Field(
        0,
        ge=0,
        le=_MOST_DAYS,
        title="Keep conversations, days",
        description="This long after its last message, a conversation is deleted for good, with "
        "its reviews, lead and traces. The funnel's and experiments' figures stay. 0 keeps all.",
    )
    trace_days: Count = Field(
        0,
        ge=0,
        le=_MOST_DAYS,
        title="Keep traces, days",
        description="Older traces are deleted for good. Performance and cost figures stay. "
        "0 keeps each as long as its conversation.",
    )
    checkpoint_days: Count = Field(
        0,
        ge=0,
        le=_MOST_DAYS,
        title="Keep paused runs, days",
        description="A chat review that has waited this long loses its checkpoint, and can still "
        "be decided. A research run is cancelled. 0 keeps each until it is decided.",
    )
