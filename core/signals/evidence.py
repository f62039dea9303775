"""The words of a clause that fired a signal."""

from itertools import groupby

from core import ids, text
from core.languages import function_words
from core.signals.model import SignalModel, Text

# A word is named if it pulls at least this share of what the strongest one does.
_NAMED = 0.4
_MOST_WORDS = 8
_WORD_CHARS = 40


def _says_something(said: str) -> bool:
    return not set(text.words(said)) <= function_words()


def firing_words(model: SignalModel, clause: Text) -> list[str]:
    """As typed, with neighbours joined. Where meaning alone fired it, the clause's main words."""
    typed = clause.phrasing.typed
    pull = [0.0] * len(typed)
    for term, amount in model.pulls(clause.phrasing).items():
        for at in (places := clause.phrasing.terms[term]):
            pull[at] += amount / len(places)
    ranked = sorted(range(len(typed)), key=lambda at: -pull[at])[:_MOST_WORDS]
    places = {at for at in ranked if pull[at] >= _NAMED * pull[ranked[0]] > 0}
    if not any(_says_something(typed[at]) for at in places):
        places |= set([at for at, word in enumerate(typed) if _says_something(word)][:_MOST_WORDS])
    runs = groupby(range(len(typed)), key=places.__contains__)
    phrases = [" ".join(typed[at][:_WORD_CHARS] for at in run) for named, run in runs if named]
    return list(dict.fromkeys(filter(_says_something, phrases))) or phrases or [clause.said[:80]]


def marks(name: str, model: SignalModel, clause: Text) -> list[str]:
    """Two messages say the same if they share their nearest example, or their strongest word."""
    pulls = model.pulls(clause.phrasing)
    words = [term for term in pulls if term.isalnum() and _says_something(term)]
    nearest = model.examples[int(model.cosines(clause).argmax())]
    strongest = sorted(words, key=lambda term: (-pulls[term], term))[:1]
    return [ids.digest(f"{name} {one}")[:6] for one in (nearest, *strongest)]
