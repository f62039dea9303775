"""The settings of research runs."""

from typing import Annotated, Self, cast

from pydantic import BeforeValidator, Field, model_validator

from core.config.field_types import Count, Number, Section
from core.sources.records import SOURCE_NAMES, SourceName, named_sources


def _source_names(value: object) -> object:
    is_names = isinstance(value, list) and all(isinstance(one, str) for one in value)
    return named_sources(cast(list[str], value)) if is_names else value


SourceNames = Annotated[list[SourceName], BeforeValidator(_source_names)]


class Research(Section):
    sources: SourceNames = Field(
        list(SOURCE_NAMES),
        min_length=1,
        title="Sources",
        description="Those that a run may search. All but the knowledge base get the question's "
        "keywords.",
    )
    use_model: bool = Field(
        True,
        title="Use the chat model",
        description="When off or not set up, findings are quoted and nothing is recommended.",
    )
    use_nli: bool = Field(
        True,
        title="Look for conflicts with the NLI model",
        description="The first run downloads it. Code always compares figures and negations.",
    )
    parallel: bool = Field(
        True,
        title="Research dimensions in parallel",
        description="When off, one after another, which suits a model that serves one call at a "
        "time.",
    )
    min_confidence: Number = Field(
        0.7,
        ge=0,
        le=1,
        title="Least confidence without a review",
        description="A run below this waits for a person, as does any run without findings.",
    )
    max_conflicts: Count = Field(
        0,
        ge=0,
        le=1_000,
        title="Conflicts without a review",
        description="A run with more waits for a person.",
    )
    max_degraded: Count = Field(
        1,
        ge=0,
        le=6,
        title="Degraded dimensions without a review",
        description="A run with more waits for a person.",
    )
    weight_findings: Number = Field(
        0.45,
        ge=0,
        le=1,
        title="Weight of finding confidence",
        description="The three weights are scaled to add up to 1.",
    )
    weight_coverage: Number = Field(
        0.35,
        ge=0,
        le=1,
        title="Weight of coverage",
        description="Coverage is the share of dimensions with a finding. One that only shares a "
        "quote counts half.",
    )
    weight_agreement: Number = Field(
        0.2,
        ge=0,
        le=1,
        title="Weight of agreement",
        description="Agreement is the share of findings that are in no conflict.",
    )
    min_relevance: Number = Field(
        0.4,
        ge=0,
        le=1,
        title="Least match for a finding",
        description="A quote that matches the question less than this is not a finding.",
    )
    max_dimensions: Count = Field(
        6, ge=3, le=6, title="Dimensions", description="The most that a plan may have."
    )
    max_searches: Count = Field(
        4,
        ge=1,
        le=12,
        title="Searches per dimension",
        description="Tool calls in one pass over a dimension. Retries do not count.",
    )
    max_reworks: Count = Field(
        1,
        ge=0,
        le=5,
        title="Times sent back",
        description="How often reviewers may send one run's dimensions back.",
    )
    max_tokens: Count = Field(
        60_000,
        ge=1_000,
        le=2_000_000,
        title="Tokens per run",
        description="Dimensions get equal shares. One whose share is used up goes on without the "
        "chat model.",
    )
    time_limit_seconds: Number = Field(
        600,
        ge=1,
        le=7_200,
        title="Time limit (s)",
        description="Searches and model calls end then. It starts again after a review or a crash.",
    )
    model_timeout_seconds: Number = Field(
        180,
        ge=0.1,
        le=1_800,
        title="Time limit of a model call (s)",
        description="After it, the step goes on without the chat model.",
    )

    @model_validator(mode="after")
    def _something_weighs(self) -> Self:
        if not self.weight_findings + self.weight_coverage + self.weight_agreement:
            raise ValueError("At least one of the three weights must be above 0")
        return self
