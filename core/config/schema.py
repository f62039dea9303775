"""Every setting that cascades. Titles and descriptions are what the Config page shows."""

import re
from functools import cache, cached_property
from typing import Annotated, Literal, Self, cast
from zoneinfo import available_timezones

import regex
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    field_validator,
    model_validator,
)

from core import limits
from core.languages import languages
from core.sources.records import SOURCE_NAMES, SourceName, named_sources

PLACEHOLDER = re.compile(r"\{(\w+)\}")
OUT_OF_SCOPE = "oos"

Handler = Literal["answer", "support", "demo", "refuse", "handoff", "cancel"]


@cache
def timezones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _known_timezone(name: str) -> str:
    for known in timezones():
        if known.lower() == name.lower():
            return known
    raise ValueError("Not a time zone. Use a name such as Europe/Paris or UTC")


def _known_language(code: str) -> str:
    if code not in languages():
        raise ValueError(f"Not a known language. Choose from {', '.join(languages())}")
    return code


def _compiles(pattern: str) -> str:
    try:
        # Counted repeats are unrolled when compiled, so a huge one would exhaust memory.
        if re.search(r"\{\d*,?\d{3,}", pattern) or len(re.findall(r"\{\d\d", pattern)) > 2:
            raise ValueError("A pattern's {n} repeats are too large. Use * or + instead")
        regex.compile(pattern)
    except regex.error as error:
        raise ValueError(f"Not a valid regular expression: {error}") from None
    return pattern


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("Input should be a number")
    return value


def _storable(value: str) -> str:
    if limits.UNSTORABLE.search(value):
        raise ValueError("Remove the NUL character")
    return value


Number = Annotated[float, BeforeValidator(_not_a_switch)]
Count = Annotated[int, BeforeValidator(_not_a_switch)]
Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=limits.MESSAGE_CHARS),
    AfterValidator(_storable),
]
Line = Annotated[Text, StringConstraints(min_length=1)]
Name = Annotated[Line, StringConstraints(max_length=limits.NAME_CHARS)]
LanguageCode = Annotated[str, AfterValidator(_known_language)]
Translated = Text | dict[LanguageCode, Text]
"""One text for all visitors, or one per language."""


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Routing(Section):
    clarify_below: Number = Field(
        0.6,
        ge=0,
        le=1,
        title="Unsure below",
        description="Below this confidence in the intent, the assistant asks what is meant.",
    )
    clarify_options: Count = Field(
        3,
        ge=1,
        le=5,
        title="Topics offered",
        description="The most likely intents that a clarifying question lists.",
    )
    node_timeout_seconds: Number = Field(
        5,
        ge=0.05,
        le=30,
        title="Analysis time limit (s)",
        description="An analysis node that takes longer is left out of the turn.",
    )


class Knowledge(Section):
    min_score: Number = Field(
        0.55,
        ge=0,
        le=1,
        title="Least match for an answer",
        description="A FAQ entry that matches the question less than this is not an answer.",
    )
    passages: Count = Field(
        3,
        ge=1,
        le=10,
        title="Passages retrieved",
        description="How many FAQ entries the chat model and the operator get to see.",
    )


class Answers(Section):
    use_model: bool = Field(
        True,
        title="Word answers with the chat model",
        description="When off, or with no chat model set up, the FAQ entry is quoted.",
    )
    timeout_seconds: Number = Field(
        20,
        ge=0.1,
        le=120,
        title="Chat model time limit (s)",
        description="If the reply is not complete by then, the FAQ entry is quoted.",
    )


class Interest(Section):
    threshold: Number = Field(
        5,
        ge=0,
        le=1_000_000,
        title="Interest for a demo offer",
        description="A demo is offered once the weights of a conversation's signals reach this.",
    )
    max_offers: Count = Field(
        1,
        ge=0,
        le=10,
        title="Offers per conversation",
        description="0 never offers a demo unasked.",
    )
    min_similarity: Number = Field(
        0.5,
        ge=0,
        le=1,
        title="Least similarity for a signal",
        description="How close a message must be to a signal's examples to fire it.",
    )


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
        title="Ask a person when the FAQ has no answer",
        description="When off, the assistant says that it does not know.",
    )
    on_request: bool = Field(
        True,
        title="Ask a person when the visitor wants one",
        description="When off, the assistant says that nobody is available.",
    )
    overdue_minutes: Number = Field(
        15,
        gt=0,
        le=10_080,
        title="Overdue after (min)",
        description="A review that waits this long is flagged, and the visitor is told once.",
    )


class Conversation(Section):
    idle_minutes: Number = Field(
        30,
        gt=0,
        le=525_600,
        title="Ends after idle (min)",
        description="The next message then starts afresh. An open review keeps it going.",
    )


def _source_names(value: object) -> object:
    is_names = isinstance(value, list) and all(isinstance(one, str) for one in value)
    return named_sources(cast(list[str], value)) if is_names else value


class Research(Section):
    sources: Annotated[list[SourceName], BeforeValidator(_source_names)] = Field(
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
        description="Only where the models extra is installed. Code always compares figures and "
        "negations.",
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


class Intent(Section):
    label: Translated = Field(
        "",
        title="Label",
        description="What a clarifying question calls it. Empty uses the intent's name.",
    )
    handler: Handler = Field(
        "answer",
        title="Handler",
        description="answer and support reply from the FAQ; demo asks for an email; refuse "
        "declines; handoff asks a person; cancel drops what was pending. Only answer lets a "
        "demo be offered unasked.",
    )
    reply: Translated = Field(
        "", title="Fixed reply", description="Sent as it is, instead of the handler's own reply."
    )
    fallback: Translated = Field(
        "",
        title="Reply when the FAQ has none",
        description="Sent instead of asking a person.",
    )
    phrases: list[Line] = Field(
        [],
        max_length=500,
        title="Phrases",
        description="Whole messages that always mean this. Case, accents and punctuation "
        "do not matter.",
    )
    patterns: list[Annotated[Line, AfterValidator(_compiles)]] = Field(
        [],
        max_length=50,
        title="Patterns",
        description="Regular expressions searched in the message, ignoring case.",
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
        description="Added to the interest score, once per conversation.",
    )
    enabled: bool = Field(True, title="Enabled", description="When off, it never fires or counts.")


_UNCONFIGURED = Intent()


class Config(Section):
    description: Text = Field(
        "", title="About the client", description="Tells the chat model whom it speaks for."
    )
    timezone: Annotated[str, AfterValidator(_known_timezone)] = Field(
        "UTC", title="Time zone", description="Decides on which day a conversation counts."
    )
    languages: list[LanguageCode] = Field(
        default_factory=lambda: sorted(languages(), key=lambda code: code != "en"),
        min_length=1,
        title="Languages",
        description="Those that the assistant replies in. The first is used when in doubt.",
    )
    conversation: Conversation = Conversation()
    routing: Routing = Routing()
    knowledge: Knowledge = Knowledge()
    answers: Answers = Answers()
    interest: Interest = Interest()
    review: Review = Review()
    research: Research = Research()
    intents: dict[Name, Intent] = Field(default={}, max_length=limits.INTENTS)
    signals: dict[Name, Signal] = Field(default={}, max_length=100)
    wording: dict[LanguageCode, dict[str, Line]] = {}

    @field_validator("languages")
    @classmethod
    def _each_once(cls, codes: list[str]) -> list[str]:
        return list(dict.fromkeys(codes))

    @model_validator(mode="after")
    def _wording_can_be_filled(self) -> Self:
        for code, lines in self.wording.items():
            shipped = languages()[code].wording
            for key, line in lines.items():
                allowed = {"client", *PLACEHOLDER.findall(shipped[key])}
                if unknown := set(PLACEHOLDER.findall(line)) - allowed:
                    known = ", ".join(f"{{{name}}}" for name in sorted(allowed))
                    raise ValueError(
                        f"wording.{code}.{key}: {{{min(unknown)}}} is not a placeholder here. "
                        f"Use {known}"
                    )
        return self

    @cached_property
    def active_signals(self) -> dict[str, Signal]:
        return {name: signal for name, signal in self.signals.items() if signal.enabled}

    def intent(self, name: str) -> Intent:
        """An intent that was only imported has no entry, and is answered from the FAQ."""
        return self.intents.get(name, _UNCONFIGURED)

    def translate(self, value: Translated, language: str) -> str:
        """The visitor's language, else the client's first. Never some third one."""
        if isinstance(value, str):
            return value
        return value.get(language) or value.get(self.languages[0], "")

    def label(self, name: str, language: str) -> str:
        spelled = " ".join(re.split(r"[_.\s-]+", name)).strip(" ?").lower()
        return self.translate(self.intent(name).label, language) or spelled
