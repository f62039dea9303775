"""A reply may not take a figure from another subject, nor make a condition an absolute."""

import pytest

from core.agents.grounding import Check, Source
from core.knowledge.reading.chunks import cut
from core.knowledge.reading.files import read_page

PAGES = {
    "plans.en": """# Plans and prices

Plankton is a project board for small teams.

| Plan | Price per month | Users | Storage |
|---|---|---|---|
| Starter | $9 | 3 | 5 GB |
| Team | $29 | 15 | 100 GB |
| Business | $99 | unlimited | 1 TB |

## Free trial
Every plan has a 14-day free trial. No card is needed.
""",
    "across.en": "# Plans\n\n| Feature | Solo | Studio |\n|---|---|---|\n| Price | $5 | $20 |\n",
    "list.en": "# Plans\n\n- Solo: $5 a month, 2 users\n- Studio: $20 a month, unlimited users\n",
    "shipping.en": """# Shipping

Standard shipping takes 5 days. Express shipping takes 2 days.
Shipping is free on orders over $50. Returns are always accepted. You can store up to 20 addresses.
""",
    "livraison.fr": """# Livraison

## Délais de livraison
Nous livrons en France métropolitaine en 3 à 5 jours ouvrés. \
Pour la Belgique et la Suisse, comptez 7 jours.

## Frais de port
La livraison coûte 4,90 €. Elle est gratuite à partir de 60 € d'achat.
""",
    "versand.de": """# Versand

## Lieferzeit
Wir liefern innerhalb Deutschlands in 2 bis 3 Werktagen. Nach Österreich dauert es ca. 5 Werktage.

## Versandkosten
Der Versand kostet 3,90 €. Ab 50 € ist er kostenlos.
""",
}


@pytest.fixture
def fault(tmp_path):
    def of(page, reply):
        path = tmp_path / "page.md"
        path.write_text(PAGES[page], encoding="utf-8")
        chunks = cut(read_page(path, path.name), path.name)
        sources = [Source(f"{one.heading}\n{one.text}") for one in chunks]
        return Check(sources, "", page[-2:], None).reply(reply).fault

    return of


@pytest.mark.parametrize(
    ("page", "reply", "named"),
    [
        ("plans.en", "The Team plan costs $99 per month.", "$99"),
        ("plans.en", "The Starter plan costs $9 per month and has unlimited users.", "unlimited"),
        ("plans.en", "The Starter plan has 15 users.", "15"),
        ("plans.en", "Team costs $99 and Business costs $29.", "something else"),
        ("across.en", "Solo costs $20.", "$20"),
        ("list.en", "Solo costs $20 a month.", "$20"),
        ("list.en", "Solo has unlimited users.", "unlimited"),
        ("shipping.en", "Express shipping takes 5 days.", "5"),
        ("shipping.en", "Shipping is always free.", "condition"),
        ("shipping.en", "You can store unlimited addresses.", ""),
        ("livraison.fr", "Pour la Belgique, comptez 3 à 5 jours ouvrés.", "something else"),
        ("livraison.fr", "La livraison est toujours gratuite.", "condition"),
        ("versand.de", "Der Versand ist immer kostenlos.", "condition"),
        ("versand.de", "Der Versand kostet nicht 3,90 €.", "negation"),
        ("versand.de", "Nach Österreich dauert es 2 bis 3 Werktage.", ""),
    ],
)
def test_a_borrowed_figure_or_a_dropped_condition_fails(fault, page, reply, named):
    found = fault(page, reply)
    assert found
    assert named in found


@pytest.mark.parametrize(
    ("page", "reply"),
    [
        ("plans.en", "The Team plan costs $29 per month."),
        ("plans.en", "The Starter plan costs $9 per month and has 3 users."),
        ("plans.en", "The Business plan costs $99 per month and has unlimited users."),
        ("plans.en", "Team costs $29 per month, while Business costs $99."),
        ("plans.en", "Team and Business cost $29 and $99 per month."),
        ("plans.en", "Starter has 3 users, and for $29, Team has 15."),
        ("plans.en", "Starter has 3 users but Business has unlimited users."),
        ("plans.en", "The Team plan has a 14-day free trial."),
        ("plans.en", "For a small team, Starter costs $9 per month."),
        ("across.en", "Solo costs $5 and Studio costs $20."),
        ("list.en", "Studio costs $20 a month and has unlimited users."),
        ("shipping.en", "Express shipping takes 2 days, and standard shipping 5 days."),
        ("shipping.en", "Shipping is free if your order is over $50."),
        ("shipping.en", "We always accept returns."),
        ("livraison.fr", "Pour la Belgique, comptez 7 jours."),
        ("livraison.fr", "Comptez 3 à 5 jours ouvrés en France et 7 jours pour la Belgique."),
        ("versand.de", "Der Versand ist ab 50 € kostenlos."),
        ("versand.de", "Nach Österreich dauert die Lieferung etwa 5 Werktage."),
        ("versand.de", "Innerhalb Deutschlands liefern wir in 2 bis 3 Werktagen."),
    ],
)
def test_a_true_reply_passes_even_if_it_compares(fault, page, reply):
    assert fault(page, reply) == ""
