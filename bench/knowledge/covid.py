"""Finding the right entry of covid_faq, and giving no answer where that entry is missing."""

import random
import re
import string
from pathlib import Path
from statistics import mean

from core.accounts.access import SYSTEM
from core.clients.templates import create_client
from core.config.knowledge import MIN_SCORE
from core.conversations.intake import Incoming
from core.knowledge.entries import embed_entries, import_entries, store_entries
from core.knowledge.faq_files import read_entries
from core.knowledge.search import search_texts
from core.table_files import read_table
from graphs.desk import Desk
from graphs.routing.chat import send_message

SEEDS = range(5)


def with_typos(text: str, rng: random.Random) -> str:
    """In two words of four letters or more, a letter is dropped, added, changed or swapped."""
    words = list(re.finditer(r"[A-Za-z]{4,}", text))
    for word in sorted(rng.sample(words, min(2, len(words))), key=lambda one: -one.start()):
        at, letter = rng.randrange(word.start(), word.end() - 1), rng.choice(string.ascii_lowercase)
        one, two = text[at], text[at + 1]
        slip = rng.choice([two, one + letter + two, letter + two, two + one])
        text = text[:at] + slip + text[at + 2 :]
    return text


def _questions(data: Path) -> tuple[dict[str, list[str]], list[str]]:
    """As written and with typos, and the id of each one's entry."""
    rows = [row.cells for row in read_table(data / "covid_faq/queries.csv", ["text", "faq_id"])]
    texts, rng = [row["text"] for row in rows], random.Random(0)
    forms = {"as written": texts, "with typos": [with_typos(text, rng) for text in texts]}
    return forms, [row["faq_id"] for row in rows]


def recall(desk: Desk, data: Path) -> None:
    create_client(desk.services, SYSTEM, "whole", "blank")
    import_entries(desk.services, SYSTEM, "whole", read_entries(data / "covid_faq/faq.csv"))
    forms, labels = _questions(data)
    for form, texts in forms.items():
        found = list(
            zip(labels, search_texts(desk.services, SYSTEM, "whole", texts, 3), strict=True)
        )
        first, third = (
            mean(label in [hit.id for hit in hits[:depth]] for label, hits in found)
            for depth in (1, 3)
        )
        print(f"{len(texts)} questions {form}: recall@1 {first:.1%}, recall@3 {third:.1%}")
        answers = [hits[0].id == label for label, hits in found if hits[0].score >= MIN_SCORE]
        right, wrong = (answers.count(verdict) / len(texts) for verdict in (True, False))
        print(f"  answered rightly {right:.1%}, with another entry {wrong:.1%}")


def _cited(desk: Desk, slug: str, conversation: str, text: str) -> str | None:
    turn = send_message(desk, SYSTEM, slug, Incoming(conversation, text))
    return turn.citations[0].id if turn.action == "answer" and turn.citations else None


def abstention(desk: Desk, data: Path) -> None:
    """Each question is the first message of a conversation, under the default config."""
    entries = read_entries(data / "covid_faq/faq.csv")
    embedded = embed_entries(desk.services, desk.services.encoder().name, entries)
    forms, labels = _questions(data)
    shares: dict[str, list[tuple[float, float, float]]] = {form: [] for form in forms}
    for seed in SEEDS:
        removed = {one.id for one in random.Random(seed).sample(entries, len(entries) // 3)}
        client = create_client(desk.services, SYSTEM, f"third-{seed}", "blank")
        with desk.services.db.write() as db:
            store_entries(db, client, [one for one in embedded if one[0].id not in removed])
        for form, texts in forms.items():
            cited = [_cited(desk, client.slug, f"{form} {n}", text) for n, text in enumerate(texts)]
            pairs = list(zip(labels, cited, strict=True))
            kept = [(label, given) for label, given in pairs if label not in removed]
            shares[form].append(
                (
                    mean(given is None for label, given in pairs if label in removed),
                    mean(given == label for label, given in kept),
                    mean(given not in {label, None} for label, given in kept),
                )
            )
    names = (
        "entry removed, not answered",
        "entry kept, answered rightly",
        "entry kept, answered with another",
    )
    for form, rows in shares.items():
        for name, column in zip(names, zip(*rows, strict=True), strict=True):
            each = " ".join(f"{share:.1%}" for share in column)
            print(f"{form}, {name}: {mean(column):.1%} ({each})")
