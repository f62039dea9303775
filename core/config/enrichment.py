"""The settings of what is looked up about a visitor."""

from typing import Literal

from pydantic import Field

from core.config.field_types import Number, Section


class Enrichment(Section):
    enough: list[Literal["company", "team_size", "industry", "country"]] = Field(
        ["company", "team_size", "industry"],
        title="Enough to know",
        description="The search about a visitor stops once the profile has these.",
    )
    use_ip_database: bool = Field(
        False,
        title="Look up IP addresses",
        description="In the local database that an admin has given. An address is kept only "
        "until it has been looked up.",
    )
    use_provider: bool = Field(
        False,
        title="Ask the data provider",
        description="The domain of a work address goes to the provider that an admin has set.",
    )
    timeout_seconds: Number = Field(
        3,
        ge=0.05,
        le=30,
        title="Time limit per tier (s)",
        description="After it, the next tier is asked. No reply ever waits for one.",
    )
