"""Holding each sentence of a worded reply to the sources that the chat model was given.

The constants were chosen on validation data: see "Checking worded replies" in docs/benchmarks.md.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from core import text
from core.agents.claims import literals
from core.agents.claims.actions import unshown_action
from core.agents.claims.distortions import denies_differently
from core.agents.claims.earlier import told_before
from core.agents.claims.evidence import Evidence
from core.agents.claims.reading import Sentence, read
from core.agents.claims.splitting import sentences
from core.agents.claims.vocabulary import language_of, offers
from core.agents.claims.weighing import Weighed, weigh
from core.knowledge.hits import Citation, Hit
from core.models.chat import ChatMessage
from core.models.nli import Nli
from core.research.figures import figures

NO_ANSWER = "NO_ANSWER"
UNSHOWN_ACTION = "reports an action that no tool's result shows"

_FIGURES_NAMED = 5
# A reply keeps close to its sources if they hold this share of all its words.
_CLOSE_REPLY = 0.7


@dataclass(frozen=True)
class Source:
    text: str
    origin: Hit | Citation | None = None
    """What is cited for it."""
    kind: Literal["read", "computed", "done"] = "read"
    """A tool's result is `computed` if it was worked out, and `done` if it changed something."""
    given: bool = True
    """If not, it is the client's own wording, and no search or tool gave it."""


@dataclass(frozen=True)
class Verdict:
    fault: str = ""
    """Why it may not be sent. It follows "The worded reply"."""
    support: Counter[int] = field(default_factory=Counter)
    """How many of its terms each source bears out, by the source's place."""
    terms: int = 0
    """The words that state something. With none, it makes no claim."""
    novel: float = 0
    """Those of them that nothing bears out."""
    doubt: str = ""
    """A weak sign. It is a fault only in a reply that does not keep close to its sources."""
    declines: bool = False
    """It says that the sources do not tell."""
    asks: bool = False


def says_no_answer(reply: str) -> bool:
    return NO_ANSWER in reply


def _most_novel(terms: int) -> float:
    """How many of a reply's terms may be borne out by nothing. A short one's share varies more."""
    return min(0.3 * terms, 0.15 * terms + 1)


def invented(missing: Sequence[str]) -> str:
    """The fault of stating these figures and links, if there are any."""
    named = ", ".join(missing[:_FIGURES_NAMED])
    return named and f"states {named}, which its sources do not"


class Check:
    def __init__(
        self,
        sources: Sequence[Source],
        question: str,
        language: str,
        nli: Nli | None,
        earlier: Sequence[ChatMessage] = (),
    ) -> None:
        """`language` is the one that the reply was asked for in. The model saw `earlier` too."""
        self.sources, self.nli, self._language = sources, nli, language
        self._evidence = Evidence(
            [one.text for one in sources], language, told_before(earlier, language)
        )
        self._done = [one.text for one in sources if one.kind == "done"]
        computed = " ; ".join(one.text for one in sources if one.kind == "computed")
        self._computed = {one.value for one in figures(computed)}
        self._conversation = ".\n".join([*(one["content"] for one in earlier), question])
        asked = sentences(question) or [""]
        last = next((one for one in reversed(asked) if one.endswith("?")), asked[-1])
        self._question = read(last, language_of(question, language))
        self._verdicts: dict[str, Verdict] = {}

    def reply(self, worded: str) -> Verdict:
        """Also of a reply that has only begun: no sentence is judged twice."""
        verdicts = []
        for sentence in sentences(worded):
            if sentence not in self._verdicts:
                self._verdicts[sentence] = self._sentence(sentence)
            verdicts.append(self._verdicts[sentence])
            if verdicts[-1].fault:
                break
        terms, novel = sum(one.terms for one in verdicts), sum(one.novel for one in verdicts)
        fault = verdicts[-1].fault if verdicts else ""
        # One new term among others is taken for a synonym.
        adds = novel > _most_novel(terms) and (novel > 1 or novel == terms)
        doubts = (one.doubt for one in verdicts if one.doubt)
        doubt = next(doubts, "adds too much that its sources do not say" if adds else "")
        if doubt and not fault and self._evidence.share_held(worded) < _CLOSE_REPLY:
            fault = doubt
        return Verdict(
            fault=fault,
            support=sum((one.support for one in verdicts), Counter()),
            terms=terms,
            novel=novel,
            declines=any(one.declines for one in verdicts),
            asks=any(one.asks for one in verdicts),
        )

    def _sentence(self, written: str) -> Verdict:
        evidence, language = self._evidence, language_of(written, self._language)
        whole = read(written, language)
        if line := evidence.holds_verbatim(whole):
            terms = len(whole.terms)
            fault = UNSHOWN_ACTION if unshown_action(whole, self._done, quoted=True) else ""
            return Verdict(fault or self._yes_or_no(whole), Counter({line.source: terms}), terms)

        whole = read(language.asides.sub("", written), language)
        claim = whole.without_admissions()
        declines = claim is not whole
        asks = whole.asks or bool(language.asks_for.search(text.fold(written)))
        fault = self._invention(whole, claim) or ("" if declines else self._yes_or_no(whole))
        if whole.asks:
            claim = claim.before_its_question()
        requests = asks and not whole.asks
        if not fault and (requests or not (claim.terms or claim.figures)):
            return Verdict(declines=declines, asks=asks)
        weighed = Weighed(fault)
        if not fault:
            computed = any(one.value in self._computed for one in claim.figures)
            weighed = weigh(claim, evidence, self._question, self.nli, computed=computed)
        support, terms = evidence.support(claim), len(claim.terms) or 1
        return Verdict(weighed.fault, support, terms, weighed.novel, weighed.doubt, declines, asks)

    def _invention(self, whole: Sentence, claim: Sentence) -> str:
        """What not even a question may hold. An admission may repeat the visitor's figures."""
        if unshown_action(whole, self._done):
            return UNSHOWN_ACTION
        sources = self._evidence.text
        missing = literals.lacking(claim.text, sources, self._evidence.told)
        if claim is not whole:
            missing = missing or literals.lacking(whole.text, f"{sources}.\n{self._conversation}")
        if missing:
            return invented(missing)
        if self._evidence.lacks(claim) & offers():
            return "makes an offer that its sources do not"
        return ""

    def _yes_or_no(self, said: Sentence) -> str:
        """A yes affirms what was asked, and a no denies it, whatever follows them."""
        folded, asked, language = text.fold(said.text), self._question, said.language
        if asked.denies:
            return ""
        if language.bare_no.search(folded) or (said.denies and not said.terms):
            asked = asked.denied()
        elif not language.bare_yes.search(folded):
            return ""
        elif self._evidence.lacks(asked) & (offers() | asked.names.keys()):
            return "says yes to something that its sources do not name"
        if denies_differently(asked, self._evidence):
            return "answers yes or no against its sources"
        return ""
