"""Finding a client's products and resources in a message, also when they are mistyped."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rapidfuzz.distance import OSA, LCSseq

from core.commerce.reading.words import Lexicon, Phrase, Token, phrase_of

_LONG_WORD = 8


def _is_a_slip(typed: str, word: str, *, alone: bool) -> bool:
    """Beside the rest of its name, a word may even lose its vowels, as in "aym grg"."""
    if not (typed.isalpha() and word.isalpha()) or len(typed) < 3:
        return False
    if len(word) >= (5 if alone else 4) and OSA.distance(typed, word) <= 1 + (
        len(word) >= _LONG_WORD
    ):
        return True
    shortened = typed[-1] == word[-1] and LCSseq.similarity(typed, word) == len(typed)
    return not alone and shortened and len(typed) * 2 >= len(word)


class Names:
    def __init__(
        self,
        products: Iterable[tuple[int, Sequence[str]]] = (),
        resources: Iterable[tuple[str, Sequence[str]]] = (),
    ) -> None:
        whole, self._parts = defaultdict[Phrase, Token](Token), defaultdict[str, set[int]](set)
        for product, names in products:
            for said in self._forms(names):
                whole[said] = replace(whole[said], products=whole[said].products | {product})
                for word in said:
                    self._parts[word].add(product)
        for ref, names in resources:
            for said in self._forms(names):
                whole[said] = replace(whole[said], resources=whole[said].resources | {ref})
        self._words = {word for said in whole for word in said}
        self._by_initial = defaultdict[str, list[tuple[Phrase, Token]]](list)
        for said, token in whole.items():
            self._by_initial[said[0][0]].append((said, token))

    @staticmethod
    def _forms(names: Sequence[str]) -> set[Phrase]:
        spaced = {said for name in names if (said := phrase_of(name))}
        return spaced | {("".join(said),) for said in spaced if len(said) == 2}

    def _slips(self, words: Sequence[str], said: Phrase, lexicon: Lexicon) -> int | None:
        """A word that means something else is never taken for a slip."""
        slips = 0
        for typed, word in zip(words, said, strict=False):
            if typed == word:
                continue
            if typed[0] != word[0]:
                return None
            stems = {typed, *(typed.removesuffix(ending) for ending in lexicon.endings)}
            if word in stems:
                continue
            taken = typed in self._words or typed in lexicon.words
            if taken or not any(_is_a_slip(one, word, alone=len(said) == 1) for one in stems):
                return None
            slips += 1
        return slips

    def whole(self, words: Sequence[str], lexicon: Lexicon) -> tuple[Token, int] | None:
        """The longest name that `words` begin with, and its length. Equals are all kept."""
        found = [
            ((len(said), -slips), token)
            for said, token in self._by_initial.get(words[0][0], ())
            if len(said) <= len(words) and (slips := self._slips(words, said, lexicon)) is not None
        ]
        if not found:
            return None
        size, slips = best = max(rank for rank, _ in found)
        equals = [token for rank, token in found if rank == best]
        return Token(
            products=frozenset().union(*(one.products for one in equals)),
            resources=frozenset().union(*(one.resources for one in equals)),
            mended=bool(slips),
        ), size

    def part(self, word: str, lexicon: Lexicon) -> Token | None:
        for stem in (word, *(word.removesuffix(ending) for ending in lexicon.endings)):
            if len(stem) >= 3 and stem in self._parts:
                return Token(products=frozenset(self._parts[stem]), partial=True)
        return None
