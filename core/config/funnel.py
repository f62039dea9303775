"""The settings of the funnel."""

from pydantic import Field

from core.config.field_types import Count, Section


class Funnel(Section):
    conversion_days: Count = Field(
        30,
        ge=1,
        le=365,
        title="Conversion window, days",
        description="A conversion that the site reports counts up to this long after the "
        "conversation began. It is read from the client, not from a site.",
    )
