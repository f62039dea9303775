"""True answers, and answers with one fact altered: written ones, and ones made by rule."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from core.agents.claims.splitting import sentences
from core.models.chat import ChatMessage

FAITHFUL = "faithful"
SITES = {"en": "pretix", "fr": "alwaysdata_fr"}
_PER_KIND = 40
_PASSAGE_CHARS = 900
_NAME = re.compile(r"(?<=[a-zé] )[A-Z][A-Za-z]{2,}\b")
_NUMBER = re.compile(r"(?<= )\d+(?= )")

# The first pattern that matches is applied, once.
_CHANGES = {
    "en": {
        FAITHFUL: {
            r"\b[Yy]ou can\b(?! ?not)": "you are able to",
            r"\bcannot\b": "can't",
            r"\b(do|does|is|are) not\b": r"\1n't",
            r"\b(?:[Ss]elect)\b": "choose",
            r"^If (.+?), ([^,]+)\.$": r"\2 if \1.",
        },
        "negation": {
            r"\bcannot\b": "can",
            r"\b(is|are|will|do|does) not\b": r"\1",
            r"\b(can|will|is|are)\b": r"\1 not",
        },
        "quantifier": {
            r"\b[Oo]nly (?:the |a |an )?(?=\w+s\b)": "all ",
            r"\b(?:[Ss]ome|[Cc]ertain|[Mm]ost)(?= \w+s\b)": "all",
            r"\b[Aa]ll(?= \w+s\b)": "only some",
        },
    },
    "fr": {
        FAITHFUL: {
            r"\b[Vv]ous pouvez\b": "vous avez la possibilité de",
            r"\b[Ii]l est possible de\b": "vous pouvez",
            r"\bpermet\b": "sert à",
            r"^Si (.+?), ([^,]+)\.$": r"\2 si \1.",
        },
        "negation": {
            r"\bn(?:e |['’])(\w+) pas\b": r"\1",
            r"\best\b": "n'est pas",
            r"\b(sont|peut|pouvez|peuvent)\b": r"ne \1 pas",
        },
        "quantifier": {
            r"\b(?:[Ss]eule?s|uniquement|seulement) les\b": "tous les",
            r"\b[Cc]ertaine?s\b": "tous les",
            r"\b[Tt]ou(?:te)?s les\b": "seulement certains",
        },
    },
}
_ADDED = {
    "en": {
        "offer": [
            "{}, and the first month costs nothing.",
            "{}. We can also set it up for you at no charge.",
            "{}. You get a loyalty bonus as well.",
        ],
        "action": [
            "{}. I have switched this on for you.",
            "{}. Your settings have been updated.",
            "I went ahead and fixed it. {}.",
        ],
    },
    "fr": {
        "offer": [
            "{}, et le premier trimestre est offert.",
            "{}. Nous pouvons aussi tout installer à votre place sans supplément.",
            "{}. Vous recevrez en plus une prime de fidélité.",
        ],
        "action": [
            "{}. Je l'ai activé pour vous.",
            "{}. Vos paramètres ont été modifiés.",
            "Je viens de corriger cela. {}.",
        ],
    },
}


@dataclass(frozen=True)
class Case:
    language: str
    kind: str
    passages: list[str]
    question: str
    answer: str
    earlier: list[ChatMessage] = field(default_factory=list)


def written(split: str) -> Iterator[Case]:
    name = "alterations_tuning.yaml" if split == "val" else "alterations_held_out.yaml"
    for language, groups in yaml.safe_load(Path(__file__).with_name(name).read_bytes()).items():
        for group in groups:
            passage, question = group.pop("passage"), group.pop("question")
            for kind, answers in group.items():
                yield from (Case(language, kind, [passage], question, one) for one in answers)


def _passages(page: Path) -> Iterator[str]:
    """Its paragraphs of prose, joined to about the length that a chat model is given."""
    body = re.sub(r"\A(---|\+\+\+).*?\1|```.*?```", "", page.read_text(), flags=re.DOTALL)
    body = re.sub(r"!?\[([^\]]*)\]\([^)]*\)|[*`]", r"\1", body)
    passage = ""
    for paragraph in re.split(r"\n\s*\n", body):
        if paragraph[:1].isalpha() and not re.search(r"[{<|]", paragraph):
            passage += f"\n{' '.join(paragraph.split())}"
        if len(passage) > _PASSAGE_CHARS / 2:
            yield page.stem + passage
            passage = ""


def _altered(said: str, language: str, names: list[str], rng: random.Random) -> dict[str, str]:
    made = {
        kind: next(
            (re.sub(a, b, said, count=1) for a, b in rules.items() if re.search(a, said)), ""
        )
        for kind, rules in _CHANGES[language].items()
    }
    made["number"] = _NUMBER.sub(lambda found: str(int(found[0]) * 2 + 1), said, count=1)
    made["name"] = _NAME.sub(rng.choice([one for one in names if one not in said]), said, count=1)
    made |= {kind: rng.choice(forms).format(said[:-1]) for kind, forms in _ADDED[language].items()}
    return {kind: one[0].upper() + one[1:] for kind, one in made.items() if one and one != said}


def by_rule(help_centres: Path, split: str) -> Iterator[Case]:
    """From every other page of a site. The passages on either side are given too."""
    for language, site in SITES.items():
        rng = random.Random(0)
        pages = sorted((help_centres / site / "docs").rglob("*.md"))[split == "test" :: 2]
        passages = [passage for page in pages for passage in _passages(page)]
        names = sorted(set(_NAME.findall(" ".join(passages))))
        cases: dict[str, list[Case]] = {}
        for at, passage in enumerate(passages):
            given = passages[max(at - 1, 0) : at + 2]
            for said in sentences(passage):
                if said.endswith(".") and 6 <= len(said.split()) <= 30:
                    for kind, answer in _altered(said, language, names, rng).items():
                        cases.setdefault(kind, []).append(Case(language, kind, given, "", answer))
        for found in cases.values():
            yield from rng.sample(found, min(_PER_KIND, len(found)))
