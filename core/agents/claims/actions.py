"""Saying is not doing: finding where a reply reports or promises an action."""

import re
from collections.abc import Iterator, Sequence

from core import text
from core.agents.claims.reading import Sentence, read
from core.agents.claims.splitting import sentences, without_code
from core.agents.claims.vocabulary import Vocabulary, language_of, term

_QUOTED = re.compile(r"\"[^\"]*\"|“[^”]*”|«[^»]*»")


def _stems(verb: str, language: Vocabulary) -> set[str]:
    """Patterns see no accents, and a French participle has its stem only with its own."""
    verb = language.acts.irregular.get(verb, verb)
    return {language.stem(verb), language.stem(re.sub(r"ee?s?$", "é", verb))}


def _verbs(sentence: str, language: Vocabulary) -> Iterator[str]:
    acts, said = language.acts, text.fold(_QUOTED.sub(" ", sentence))
    for pattern in [*acts.by_me, *acts.reported]:
        for found in pattern.finditer(said):
            verb = found["verb"]
            clause = language.words(re.split(r"[,;:]", said[: found.start()])[-1])
            # "Once your order has been placed" reports nothing.
            if language.conditions.intersection(clause) or verb in acts.harmless:
                continue
            if pattern in acts.by_me or _stems(verb, language) & language.act_stems:
                yield verb


def _meanings(verb: str, language: Vocabulary) -> set[str]:
    return {language.meanings.get(stem, stem) for stem in _stems(verb, language)}


def unshown_action(claim: Sentence, done: Sequence[str], *, quoted: bool = False) -> bool:
    """Whether it reports or promises an action that none of the tools' results in `done` shows.

    A sentence `quoted` from a source may tell of the past, but not of the visitor's own affairs.
    """
    language = claim.language
    if quoted and not claim.words & language.acts.yours:
        return False
    if language.acts.done.search(text.fold(claim.text)) and not done:
        return True
    spoken = ((one, language_of(one)) for one in done)
    shown = {term(word, its) for one, its in spoken for word in its.words(one)}
    return any(not _meanings(verb, language) & shown for verb in _verbs(claim.text, language))


def acts_on_an_account(reply: str, expected: str) -> bool:
    """For a reply with code, where "I have added a loop" is true and no action."""
    said = (read(one, language_of(one, expected)) for one in sentences(without_code(reply)))
    return any(
        one.words & one.language.acts.yours
        and one.words & one.language.acts.accounts
        and unshown_action(one, ())
        for one in said
    )
