"""Random dialogues through the real graph, with the database checked after every message."""

import random
from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from itertools import combinations
from zoneinfo import ZoneInfo

from sqlalchemy import select

from bench.commerce.stage import Shop
from core.accounts.access import SYSTEM
from core.commerce import tables
from core.commerce.money import spell
from core.commerce.records import Booking, Order, Product
from core.conversations.records import Turn
from core.reviews.records import Decision
from graphs.decisions import decide


def _listed(cell: str) -> list[str]:
    return [one.strip() for one in cell.split("|")]


YES = _listed("ya | iya kak | ok | yes | yes please | oui | c'est bon | 👍")
NEARLY_YES = _listed(
    "ya? | ya tapi nanti dulu | yes but wait | ok 👎 | is that right? | oui mais non | not ok"
    " | maybe"
    " | tidak | no | non | makasih | ya ampun | yes if it is halal | belum | ah bon | don't confirm"
)
_PRODUCTS = _listed(
    "kimchi | kichi | ayam gorng | ayam | nasgor | iced tea | bibimbap | poulet frit | pizza"
)
_QUANTITIES = _listed("1 | 2 | 2 | 3 | dua | three | 20 | 0 | -2 | 1000000 | 1,5")
_ORDERS = _listed(
    "mau pesan {p} {n} | {n} {p} please | je voudrais {n} {p} | {p} {n} sama es teh 1 | eh {n} aja"
    " | tambah {p} {n} | hapus {p} | ganti {p} | seperti biasa | {p} berapa?"
)
_BOOKINGS = _listed(
    "futsal {d} {t} | book the tennis court {d} {t} | {d} {t} | {t} | 2 jam | pindah ke {d} {t}"
)
_DAYS = _listed("besok | lusa | tomorrow | demain | kemarin | minggu depan | next monday")
_TIMES = _listed("jam 3 sore | at 2 | 18h | jam 8 | 10:30 | 11pm | jam 4-6 | jam 10")
_OTHERS = _listed(
    "batal | cancel my order | batalkan booking | pesanan saya mana? | buka jam berapa? | halo"
    " | ada parkir? | diantar | ambil sendiri | Budi | 0812 3456 7890 | the second one | qwerty"
)
_ANSWERS = _listed("Sari | Jl. Mawar 3, Bandung | 2 | besok jam 5")
_SUMMARY_ENDS = ("Balas “ya”", "Reply “yes”", "Répondez « oui »")
_VISITORS, _LONGEST = 12, 14


def _next_message(rng: random.Random, last: Turn | None) -> str:
    if last and rng.random() < 0.6:
        if any(end in (last.reply or "") for end in _SUMMARY_ENDS):
            return rng.choice(rng.choice([YES, YES, NEARLY_YES]))
        return rng.choice(last.choices or _ANSWERS)
    form = rng.choice(rng.choice([_ORDERS, _ORDERS, _BOOKINGS, _BOOKINGS, _OTHERS, YES]))
    parts = {"p": _PRODUCTS, "n": _QUANTITIES, "d": _DAYS, "t": _TIMES}
    return form.format(**{name: rng.choice(options) for name, options in parts.items()})


def _written(shop: Shop) -> list[object]:
    with shop.db.read() as db:
        customers = db.execute(select(tables.customers)).all()
    return [*shop.orders(), *shop.bookings(), *shop.products().values(), *customers]


def _check_against(summary: str, new: object, catalog: Mapping[str, Product]) -> None:
    if isinstance(new, Order) and new.status == "confirmed":
        assert new.total == sum(catalog[one.product].price * one.quantity for one in new.lines)
        shown = [f"{one.quantity} × {one.name} @" for one in new.lines]
        assert summary.rsplit(":\n•", 1)[-1].count(" × ") == len(shown), summary
        shown += [spell(new.total, "IDR"), new.name, new.address, new.note]
        assert all(one in summary for one in shown), (new, summary)
    elif isinstance(new, Booking) and new.status == "confirmed":
        start, end = (_in_jakarta(one) for one in (new.starts_at, new.ends_at))
        hourly = {"field": 150_000, "court": 100_000}[new.resource]
        assert new.total * 60 == hourly * new.minutes
        shown = [new.resource_name, f" {start.day} ", f"{start:%Y, %H:%M}–{end:%H:%M}", new.name]
        assert all(one in summary for one in shown), (new, summary)


def _in_jakarta(moment: datetime) -> datetime:
    return moment.astimezone(ZoneInfo("Asia/Jakarta"))


def _check_totals(shop: Shop, catalog: Mapping[str, Product]) -> None:
    sold = Counter[str]()
    for order in shop.orders():
        sold.update(
            {one.product: one.quantity for one in order.lines if order.status != "cancelled"}
        )
    for ref, one in shop.products().items():
        assert one.stock is None or one.stock + sold[ref] == catalog[ref].stock
    for a, b in combinations((one for one in shop.bookings() if one.status == "confirmed"), 2):
        assert a.resource != b.resource or a.ends_at <= b.starts_at or b.ends_at <= a.starts_at


def play(shop: Shop, dialogues: int, seed: int) -> Counter[str]:
    """Raises AssertionError at the first write that was not confirmed as it is."""
    rng, catalog, seen = random.Random(seed), shop.products(), Counter[str]()
    before = _written(shop)
    for number in range(dialogues):
        visitor, last = f"visitor-{rng.randrange(_VISITORS)}", None
        for _ in range(rng.randint(4, _LONGEST)):
            message, summary = _next_message(rng, last), (last and last.reply) or ""
            last = shop.talk(f"{seed}-{number}", message, visitor=visitor)
            assert last.cause != "failed", (message, last.reason)
            assert "failed" not in last.reason, (message, last.reason)
            summarised = any(end in summary for end in _SUMMARY_ENDS)
            seen.update(["messages", *["nearly a yes"] * (summarised and message in NEARLY_YES)])
            if last.review_id:
                assert _written(shop) == before
                verdict = Decision(type=rng.choice(["approve", "reject"]))
                decide(shop.desk, SYSTEM, last.review_id, verdict, None)
            after = _written(shop)
            if changes := [one for one in after if one not in before]:
                assert summarised, (message, summary)
                assert message in {*YES, "Ya", "Yes", "Oui"}, (message, summary)
                for one in changes:
                    _check_against(summary, one, catalog)
                    if isinstance(one, Order | Booking):
                        seen[f"{type(one).__name__.lower()}s {one.status}"] += 1
            before = after
    _check_totals(shop, catalog)
    return seen
