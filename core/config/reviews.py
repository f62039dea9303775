"""The settings of when a person is asked, and how long they have."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from core.config import hours
from core.config.field_types import Count, Line, Number, Section


def _sometimes_open(lines: list[str]) -> list[str]:
    if not any(hours.read_week(lines)):
        raise ValueError("These hours are never open. Leave them empty for always open")
    return lines


_Hours = Annotated[Line, AfterValidator(hours.tidy_hours)]
_Closure = Annotated[Line, AfterValidator(hours.tidy_closure)]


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
        description="When off, the assistant says that it does not know, and offers nobody.",
    )
    offer_first: bool = Field(
        True,
        title="Let the visitor decide on that",
        description="The assistant suggests pages or says that it does not know, and offers a "
        "person. When off, every question without an answer opens a review.",
    )
    on_request: bool = Field(
        True,
        title="Ask a person when the visitor wants one",
        description="When off, the assistant says that nobody is available.",
    )
    on_unsupported: bool = Field(
        False,
        title="Hold a reply that its sources do not bear out",
        description="A person then corrects what the chat model wrote. When off, the visitor gets "
        "the quoted source instead.",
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
        description="A review's deadline. Only the time within opening hours counts.",
    )
    opening_hours: Annotated[list[_Hours], AfterValidator(_sometimes_open)] = Field(
        [],
        max_length=50,
        title="Opening hours",
        description="In the client's time zone, as in “Mon-Fri 9-17”, “Sat 10pm-2am” or “lun-ven "
        "9h-18h”. A night shift belongs to the day on which it starts. With none, it is always "
        "open.",
    )
    closed_dates: list[_Closure] = Field(
        [],
        max_length=200,
        title="Closed dates",
        description="Lines such as 2027-05-06, 2027-08-02 to 2027-08-13, or 25 Dec for every year.",
    )
    on_missed: Literal["tell", "collect_email", "reject"] = Field(
        "tell",
        title="When a deadline is missed",
        description="Besides the alert: tell apologises to the visitor, collect_email also asks "
        "for an address, and reject closes the review.",
    )
    email_answers: bool = Field(
        True,
        title="Email a person's answer",
        description="To a visitor who left an address, if an admin has set up a mail server.",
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
