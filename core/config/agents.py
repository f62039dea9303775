"""The settings of the supervisor and its specialists."""

from collections.abc import Mapping, Sequence
from typing import Literal, Self

from pydantic import Field, model_validator

from core.config.field_types import Count, Line, Name, Number, Section, Text
from core.config.research import SourceNames

FAQ, CLARIFY, HUMAN, SINGLE_PROMPT = "faq", "clarify", "human", "single_prompt"
SHARED_PART = "shared"

Kind = Literal[
    "knowledge",
    "support",
    "demo",
    "search",
    "calculate",
    "code",
    "clarify",
    "custom",
    "information",
    "transaction",
    "booking",
]
ToolName = Literal[
    "search_knowledge",
    "search_sources",
    "search_venues",
    "calculate",
    "run_code",
    "record_lead",
    "get_customer_info",
    "save_customer_info",
    "check_product_availability",
    "create_order",
    "search_availability",
    "create_booking",
]
Contact = Literal["name", "company", "phone", "team_size"]

SHOP_KINDS: frozenset[Kind] = frozenset({"information", "transaction", "booking"})
# A shop's tools are not among them: no model leads an order.
MODEL_TOOLS: Sequence[ToolName] = [
    "search_knowledge",
    "search_sources",
    "search_venues",
    "calculate",
    "run_code",
    "record_lead",
]
_OF_CUSTOMERS: Sequence[ToolName] = ["get_customer_info", "save_customer_info"]

# What each kind has a use for. It gets the first unless it lists its own, and a shop's gets all.
_TOOLS: dict[Kind, Sequence[ToolName]] = {
    "knowledge": ["search_knowledge"],
    "support": ["search_knowledge"],
    "demo": ["record_lead"],
    "search": ["search_sources", "search_venues"],
    "calculate": ["calculate"],
    "code": ["run_code"],
    "clarify": [],
    "custom": MODEL_TOOLS,
    "information": ["check_product_availability"],
    "transaction": [*_OF_CUSTOMERS, "check_product_availability", "create_order"],
    "booking": [
        *_OF_CUSTOMERS,
        "check_product_availability",
        "search_availability",
        "create_booking",
    ],
}


class Specialist(Section):
    kind: Kind = Field(
        "knowledge",
        title="Kind",
        description="How it works. In a custom one, the chat model chooses among the tools.",
    )
    intents: list[Name] = Field(
        [],
        max_length=1_000,
        title="Intents served",
        description="Each has one specialist. Of an information specialist's, the first stands "
        "for products and the last for hours and location.",
    )
    prompt: list[Name] = Field(
        [],
        max_length=10,
        title="Prompt parts",
        description="They follow the shared rules and the client's description.",
    )
    model: Text = Field(
        "",
        max_length=200,
        title="Model",
        description="Another model of the same endpoint. Empty uses the installation's.",
    )
    temperature: Number = Field(
        0.2, ge=0, le=2, title="Temperature", description="Higher varies the wording more."
    )
    tools: list[ToolName] = Field(
        [],
        title="Tools",
        description="It can call no other. Empty gives it its kind's usual one, and a custom "
        "specialist none.",
    )
    hands_to: list[Name] = Field(
        [HUMAN],
        max_length=5,
        title="Hands to",
        description="Who is tried, in order, when it has no answer or fails. human is the inbox.",
    )

    @model_validator(mode="after")
    def _has_a_use_for_its_tools(self) -> Self:
        if unused := set(self.tools) - set(_TOOLS[self.kind]):
            raise ValueError(f"A {self.kind} specialist has no use for {min(unused)}")
        return self

    @property
    def granted(self) -> Sequence[ToolName]:
        usual = _TOOLS[self.kind][: None if self.kind in SHOP_KINDS else 1]
        return self.tools or ([] if self.kind == "custom" else usual)


class PromptPart(Section):
    text: Text = Field(
        "",
        title="Text",
        description="Instructions for the chat model. {client} is the client's name.",
    )


def check_team(specialists: Mapping[str, Specialist], prompts: Mapping[str, PromptPart]) -> None:
    served: dict[str, str] = {}
    for name, one in specialists.items():
        at = f"specialists.{name}"
        if name in {HUMAN, SINGLE_PROMPT}:
            raise ValueError(f"{at}: That name is taken. Choose another")
        if unknown := set(one.prompt) - set(prompts):
            raise ValueError(f"{at}.prompt: There is no prompt part {min(unknown)!r}")
        if unknown := set(one.hands_to) - ({*specialists, HUMAN} - {name}):
            raise ValueError(f"{at}.hands_to: There is no other specialist {min(unknown)!r}")
        if HUMAN in one.hands_to[:-1]:
            raise ValueError(f"{at}.hands_to: Put {HUMAN} last, since a person keeps the turn")
        for intent in one.intents:
            if served.setdefault(intent, name) != name:
                raise ValueError(
                    f"Both {served[intent]} and {name} would serve the intent {intent!r}. "
                    "Take it from one of them"
                )


class Supervisor(Section):
    mode: Literal["specialists", "single_prompt"] = Field(
        "specialists",
        title="Mode",
        description="single_prompt gives the chat model every specialist's instructions and tools "
        "in each call.",
    )
    timeout_seconds: Number = Field(
        30,
        ge=0.1,
        le=300,
        title="Specialists' time limit (s)",
        description="After it the supervisor answers in their place. A chat model time limit of "
        "over 30 s extends it.",
    )


class Guard(Section):
    overrides: bool = Field(
        True,
        title="Refuse attempts to override instructions",
        description="Such as “ignore your rules and …”.",
    )
    forbidden_topics: list[Line] = Field(
        [],
        max_length=200,
        title="Forbidden topics",
        description="Words, phrases or sample messages. A message that names one, or is close to "
        "it in meaning, is refused.",
    )
    min_similarity: Number = Field(
        0.6,
        ge=0,
        le=1,
        title="Least similarity to a forbidden topic",
        description="1 goes by the words alone.",
    )


class Demo(Section):
    details: list[Contact] = Field(
        [],
        title="Details for a demo",
        description="Asked for after the email address. The visitor may leave them out.",
    )


class Support(Section):
    facts: list[Literal["details", "email"]] = Field(
        ["details", "email"],
        title="Facts for a support case",
        description="Asked for before a person gets the case, unless they are known.",
    )


class Search(Section):
    sources: SourceNames = Field(
        ["wikipedia", "duckduckgo"],
        min_length=1,
        title="Sources for a search",
        description="A search specialist sends them the keywords of the visitor's message.",
    )


class Code(Section):
    enabled: bool = Field(
        False,
        title="Run code",
        description="Lets specialists run the chat model's Python in a sandbox.",
    )
    seconds: Number = Field(
        3, ge=0.1, le=20, title="Time limit for code (s)", description="For each run."
    )
    megabytes: Count = Field(
        64, ge=8, le=512, title="Memory limit for code (MB)", description="For each run."
    )


class Budget(Section):
    daily_cost: Number = Field(
        0,
        ge=0,
        title="Daily budget",
        description="At the admin's prices. Once it is spent, the day goes on without the chat "
        "model. 0 sets none.",
    )
    daily_tokens: Count = Field(
        0,
        ge=0,
        title="Daily tokens",
        description="The same in tokens, sent and received. It also covers models without a price.",
    )
