"""Every setting that cascades. Titles and descriptions are what the Config page shows."""

import re
from functools import cache, cached_property
from typing import Annotated, Literal, Self
from zoneinfo import available_timezones

import regex
from pydantic import (
    AfterValidator,
    Field,
    field_validator,
    model_validator,
)

from core import limits
from core.config import agents
from core.config.agents import PromptPart, Specialist
from core.config.commerce import Commerce
from core.config.enrichment import Enrichment
from core.config.field_types import Count, LanguageCode, Line, Name, Number, Section, Text
from core.config.field_types import Translated as Translated
from core.config.funnel import Funnel
from core.config.knowledge import Knowledge
from core.config.research import Research
from core.config.retention import Retention
from core.config.reviews import Review
from core.config.signals import Interest, Signal
from core.config.widget import Widget
from core.languages import languages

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


def _compiles(pattern: str) -> str:
    try:
        # Counted repeats are unrolled when compiled, so a huge one would exhaust memory.
        if re.search(r"\{\d*,?\d{3,}", pattern) or len(re.findall(r"\{\d\d", pattern)) > 2:
            raise ValueError("A pattern's {n} repeats are too large. Use * or + instead")
        regex.compile(pattern)
    except regex.error as error:
        raise ValueError(f"Not a valid regular expression: {error}") from None
    return pattern


class Routing(Section):
    clarify_below: Number = Field(
        0.6,
        ge=0,
        le=1,
        title="Unsure below",
        description="Below this confidence in the intent, the assistant asks what is meant.",
    )
    refuse_below: Number = Field(
        0.4,
        ge=0,
        le=1,
        title="Out of scope below",
        description="An unsure message is refused if the topics that it would be offered add up to "
        "less than this. 0 always asks.",
    )
    error_budget: Number = Field(
        0,
        ge=0,
        le=0.5,
        title="Error budget",
        description="The share of automatic routes that may be wrong, as in 0.03. The confidence "
        "needed is then fitted to it, if Intents → Threshold shows that the examples allow. "
        "0 uses the fixed one.",
    )
    clarify_options: Count = Field(
        3,
        ge=1,
        le=5,
        title="Topics offered",
        description="The most likely intents that a clarifying question lists.",
    )
    follow_ups: bool = Field(
        True,
        title="Follow the conversation",
        description="A message such as “and on Friday?” keeps the intent of the one before.",
    )
    two_requests: bool = Field(
        True,
        title="Look for two requests in a message",
        description="Both are answered, or the second is offered next.",
    )
    use_model: bool = Field(
        True,
        title="Ask the chat model when unsure",
        description="It chooses among the classifier's best candidates.",
    )
    model_timeout_seconds: Number = Field(
        8,
        ge=0.1,
        le=60,
        title="Time limit for its choice (s)",
        description="After it, the classifier's own result stands.",
    )
    node_timeout_seconds: Number = Field(
        5,
        ge=0.05,
        le=30,
        title="Analysis time limit (s)",
        description="An analysis node that takes longer is left out of the turn.",
    )


class Training(Section):
    nightly: Literal["off", "train", "promote"] = Field(
        "off",
        title="Nightly training",
        description="If the examples have changed, train makes a new version, and promote also "
        "puts it live unless it is worse.",
    )
    hour: Count = Field(
        3, ge=0, le=23, title="Hour of nightly training", description="In the client's time zone."
    )


class Answers(Section):
    use_model: bool = Field(
        True,
        title="Word answers with the chat model",
        description="When off, or with no chat model set up, the source is quoted.",
    )
    timeout_seconds: Number = Field(
        20,
        ge=0.1,
        le=120,
        title="Chat model time limit (s)",
        description="If the reply is not complete by then, the source is quoted.",
    )


class Conversation(Section):
    idle_minutes: Number = Field(
        30,
        gt=0,
        le=525_600,
        title="Ends after idle (min)",
        description="The next message then starts afresh. An open review keeps it going.",
    )


class Intent(Section):
    label: Translated = Field(
        "",
        title="Label",
        description="What a clarifying question calls it. Empty uses the intent's name.",
    )
    description: Text = Field(
        "", title="Description", description="What belongs here, for the chat model and labellers."
    )
    handler: Handler = Field(
        "answer",
        title="Handler",
        description="answer, support and demo go to the specialist that lists the intent, or else "
        "to faq, support or demo. refuse declines; handoff asks a person; cancel drops what was "
        "pending.",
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
        description="Regular expressions searched in the message, ignoring case. One that runs for "
        "over 50 ms is skipped, and all together get half a second.",
    )


_UNCONFIGURED = Intent()
_USUAL_SPECIALISTS = {"answer": agents.FAQ, "support": "support", "demo": "demo"}


class Config(Section):
    description: Text = Field(
        "", title="About the client", description="Tells the chat model whom it speaks for."
    )
    timezone: Annotated[str, AfterValidator(_known_timezone)] = Field(
        "UTC",
        title="Time zone",
        description="For opening hours, and the day on which a conversation counts.",
    )
    languages: list[LanguageCode] = Field(
        default_factory=lambda: sorted(languages(), key=lambda code: code != "en"),
        min_length=1,
        title="Languages",
        description="Those that the assistant replies in. The first is used when in doubt.",
    )
    conversation: Conversation = Conversation()
    routing: Routing = Routing()
    training: Training = Training()
    knowledge: Knowledge = Knowledge()
    answers: Answers = Answers()
    interest: Interest = Interest()
    review: Review = Review()
    enrichment: Enrichment = Enrichment()
    research: Research = Research()
    widget: Widget = Widget()
    funnel: Funnel = Funnel()
    retention: Retention = Retention()
    supervisor: agents.Supervisor = agents.Supervisor()
    guard: agents.Guard = agents.Guard()
    demo: agents.Demo = agents.Demo()
    support: agents.Support = agents.Support()
    search: agents.Search = agents.Search()
    code: agents.Code = agents.Code()
    budget: agents.Budget = agents.Budget()
    commerce: Commerce = Commerce()
    specialists: dict[Name, Specialist] = Field(default={}, max_length=50)
    prompts: dict[Name, PromptPart] = Field(default={}, max_length=100)
    intents: dict[Name, Intent] = Field(default={}, max_length=limits.INTENTS)
    signals: dict[Name, Signal] = Field(default={}, max_length=100)
    wording: dict[LanguageCode, dict[str, Line]] = Field(default={})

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

    @model_validator(mode="after")
    def _specialists_fit_together(self) -> Self:
        agents.check_team(self.specialists, self.prompts)
        return self

    @cached_property
    def listed_intents(self) -> dict[str, str]:
        """Each intent that a specialist lists, with that specialist."""
        return {intent: name for name, one in self.specialists.items() for intent in one.intents}

    @cached_property
    def shopkeepers(self) -> dict[agents.Kind, str]:
        """The first specialist of each of a shop's kinds that serves an intent."""
        serving = reversed([pair for pair in self.specialists.items() if pair[1].intents])
        return {one.kind: name for name, one in serving if one.kind in agents.SHOP_KINDS}

    def specialist_for(self, intent: str | None) -> str | None:
        """None for an intent that is refused, cancels, or asks for a person."""
        usual = _USUAL_SPECIALISTS.get(self.intent(intent or "").handler)
        return usual and self.listed_intents.get(intent or "", usual)

    @property
    def specialist_seconds(self) -> float:
        """A client that allows a slow chat model more than the usual limit means it."""
        slow_model = self.answers.timeout_seconds > agents.Supervisor().timeout_seconds
        return max(self.supervisor.timeout_seconds, self.answers.timeout_seconds * slow_model)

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
