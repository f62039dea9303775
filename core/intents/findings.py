"""What the cascade finds in a message. These are stored, so a new field needs a default."""

from typing import Literal

from pydantic import BaseModel, Field

from core.config.schema import OUT_OF_SCOPE, Config

Layer = Literal["rule", "local", "llm"]
Basis = Literal[
    "phrase",
    "pattern",
    "choice",
    "correction",
    "classifier",
    "endpoint",
    "follow_up",
    "chat_model",
    "catalog",
]


class Candidate(BaseModel):
    intent: str
    confidence: float


class Neighbour(BaseModel):
    """A labelled example that is close to the message."""

    id: int
    text: str
    intent: str
    similarity: float


class Part(Candidate):
    """One of two requests in a message, by its place in the text."""

    start: int
    end: int


class Likeness(BaseModel):
    """The message's cosine to the nearest of each."""

    best: float
    topic: float
    follow_up: float
    topic_intent: str


class Classification(BaseModel):
    """Has no candidates when no rule matched and the client has no classifier."""

    layer: Layer | None = None
    basis: Basis | None = None
    candidates: list[Candidate] = Field(default_factory=list)
    nearest: list[Neighbour] = Field(default_factory=list)
    closeness: float | None = None
    """The message's cosine to the nearest of those."""
    rule: str = ""
    """The phrase or pattern that matched."""
    far: bool = False
    """No example is anywhere near the message."""
    version: int | None = None
    """Of the classifier that was asked."""
    fitted_threshold: float | None = None
    """From the error budget. It takes the place of `routing.clarify_below`."""
    parts: list[Part] = Field(default_factory=list)
    """Empty, or the request that `candidates` is about and then the other."""
    topic: Candidate | None = None
    """What a follow-up to this message would be about."""
    alone: "Classification | None" = None
    """For a follow-up or a message in parts: what the whole message gave without any context."""
    likeness: Likeness | None = None
    """If it had to be weighed against the conversation's topic."""
    compound: bool = False
    """Two of its clauses are clear requests, whether or not they became `parts`."""

    @property
    def best(self) -> Candidate | None:
        return self.candidates[0] if self.candidates else None

    def threshold(self, config: Config) -> float:
        fitted = self.fitted_threshold
        return config.routing.clarify_below if fitted is None else fitted

    def sure(self, config: Config) -> bool:
        confidence = 0 if self.best is None or self.far else self.best.confidence
        return self.best is not None and confidence >= self.threshold(config)

    def topics(self, config: Config) -> list[Candidate]:
        """Those that a clarifying question would offer."""
        return [
            one
            for one in self.candidates
            if one.intent != OUT_OF_SCOPE
            and config.intent(one.intent).handler not in {"refuse", "cancel"}
        ][: config.routing.clarify_options]

    def out_of_scope(self, config: Config) -> bool:
        """A message that is torn between two topics is in scope, though sure of neither."""
        if self.best is None or self.sure(config):
            return False
        together = sum(one.confidence for one in self.topics(config))
        least = config.routing.refuse_below
        return together < least or (self.far and least > 0)

    @classmethod
    def by_rule(cls, intent: str, basis: Basis = "phrase", rule: str = "") -> "Classification":
        candidates = [Candidate(intent=intent, confidence=1)]
        return cls(layer="rule", basis=basis, rule=rule, candidates=candidates)
