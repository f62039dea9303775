"""A message as the search reads it: typos mended, and joined to what it follows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np

from core import text
from core.knowledge.chances import Weights
from core.knowledge.index import Index, WordMatch
from core.knowledge.text_language import ENGLISH
from core.languages import cues, languages
from core.models.vectors import Embed, Vector

_CLAUSE_BREAK = re.compile(r"(?<=[.!?:,])\s+")
_LEAST_WORDS = 3
_MERE_INTRODUCTION = 0.2
_SHORT_CHARS = 200
_FEW_TOPIC_WORDS = 2
_EARLIER_BEST = 10
_WORDS_SHARE = 0.5


@dataclass(frozen=True)
class Query:
    text: str
    vector: Vector
    meaning: Vector
    """Each row's cosine."""
    words: WordMatch
    alone: "Query | None" = None
    """Of a follow-up: the message without what it follows."""
    earlier: "Query | None" = None

    @property
    def match(self) -> Vector:
        return self.meaning + _WORDS_SHARE * self.words.bm25


@cache
def _courtesies() -> frozenset[str]:
    greetings = (one.intents["greeting"].phrases for one in languages().values())
    thanks = [said for said, cue in cues().items() if cue in {"thanks", "bye"}]
    return frozenset(map(text.phrase, chain(thanks, *greetings)))


def without_courtesies(message: str) -> str:
    """As "Is there an API?" for "Hi there! Is there an API? Thanks"."""
    clauses = _CLAUSE_BREAK.split(message.strip())
    kept = [one for one in clauses if text.phrase(one) not in _courtesies()]
    return " ".join(kept) if 0 < len(kept) < len(clauses) else message


def read_query(index: Index, message: str, embed: Embed | None = None) -> Query:
    """`embed` gives the message's vector, where others need that too."""
    encoder, typed = index.encoder, without_courtesies(message)
    mended = index.speller.mend(typed)
    # Only in English does the encoder know enough words to tell a typo from a rare form.
    read = mended if index.usual_language == ENGLISH else typed
    if embed and read == message and encoder.prompts.query == encoder.prompts.other:
        vector = embed(encoder.name)
    else:
        vector = encoder.embed(read, encoder.prompts.query)
    meaning = index.meaning(vector)
    # An introduction dilutes the question that follows it.
    clauses = _CLAUSE_BREAK.split(read.strip())
    question = next((one for one in reversed(clauses) if one.endswith("?")), clauses[-1])
    if clauses[1:] and len(read) <= _SHORT_CHARS and len(question.split()) >= _LEAST_WORDS:
        undiluted = encoder.embed(question, encoder.prompts.query)
        if (lead := (its := index.meaning(undiluted)).max() - meaning.max()) > 0:
            vector, meaning = (vector + undiluted) / 2, (meaning + its) / 2
        if lead > _MERE_INTRODUCTION:
            read = mended = question
    return Query(read, vector, meaning, index.match_words(mended))


@cache
def _patterns(name: str) -> re.Pattern[str]:
    written = (getattr(language.dialogue, name) for language in languages().values())
    return re.compile("|".join(filter(None, written)))


def refers_back(message: str) -> bool:
    """It has an "it" or a "that" which stands for something."""
    folded = _patterns("empty_pronouns").sub(" ", text.fold(message))
    return bool(_patterns("pronouns").search(folded))


@cache
def _any_follow_up_s_words() -> frozenset[str]:
    """Such as "long" and "take", which fit every subject."""
    said = (one for language in languages().values() for one in language.dialogue.follow_ups)
    return frozenset(text.words(" ".join(said)))


def own_words(query: Query) -> list[str]:
    """Those that bring something up."""
    return [word for word in query.words.weights if text.fold(word) not in _any_follow_up_s_words()]


def subject_of(index: Index, earlier: Sequence[str]) -> str:
    """The last of the visitor's messages that is about something, with what that one follows."""
    said = [one[:_SHORT_CHARS] for one in earlier if index.topic_words(one)]
    leans = said and (refers_back(said[-1]) or len(index.topic_words(said[-1])) < _FEW_TOPIC_WORDS)
    return " ".join(said[-2:] if leans else said[-1:])


def signs_of_following(alone: Query, earlier: Query) -> dict[str, float]:
    match = alone.match
    near_earlier = np.argpartition(-earlier.match, min(_EARLIER_BEST, len(match) - 1))
    return {
        "bias": 1,
        "refers_back": refers_back(alone.text),
        "topic_words": float(np.log1p(len(alone.words.weights))),
        "likeness": float(alone.vector @ earlier.vector),
        "better_elsewhere": float(match.max() - match[near_earlier[:_EARLIER_BEST]].max()),
    }


def joined(index: Index, alone: Query, earlier: Query) -> Query:
    both, encoder = f"{earlier.text} {alone.text}", index.encoder
    vector = encoder.embed(both, encoder.prompts.query)
    words = index.match_words(index.speller.mend(both))
    return Query(both, vector, index.meaning(vector), words, alone, earlier)


def in_context(index: Index, alone: Query, earlier: Sequence[str], weights: Weights) -> Query:
    """Joined to the visitor's `earlier` messages if it follows them up. A new topic is not."""
    if not (subject := subject_of(index, earlier)) or subject == alone.text:
        return alone
    if not text.words(alone.text):
        return alone  # An emoji or a row of question marks asks nothing more.
    before = read_query(index, subject)
    if refers_back(alone.text) and not own_words(alone):
        return joined(index, alone, before)
    signs, fitted = signs_of_following(alone, before), weights["follows"]
    if sum(weight * signs[name] for name, weight in fitted.items()) <= 0:
        return alone
    both = joined(index, alone, before)
    # What went before adds nothing if it only finds the same again, and less well.
    best = int((both.match + alone.match).argmax())
    adds = best != alone.match.argmax() or both.match[best] > alone.match[best]
    return both if adds else alone
