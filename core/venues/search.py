"""The venues that meet a visitor's wishes, or the nearest ones with what they do not meet.

Wishes narrow the choice in this order: name, exclusions, kind, area, features, other words,
rating, price. One that would leave nothing is reported as not met. The best rated come first.
"""

from collections.abc import Callable, Iterator, Sequence

from core import limits
from core.accounts.access import Actor, Right
from core.clients.registry import Client, get_client
from core.services import Services
from core.venues.catalog import catalog_version, load_venues
from core.venues.mentions import read_mentions
from core.venues.records import TOP_PRICE, Found, Venue, Wishes, listed
from core.venues.vocabulary import Vocabulary, concept, is_dish, key
from core.venues.wishing import refine

SHOWN_AT_ONCE = 3


class _Index:
    def __init__(self, venues: Sequence[Venue]) -> None:
        self.venues = sorted(venues, key=lambda venue: -(venue.rating or 0))
        self.vocabulary = Vocabulary(venues)
        self._texts = [f" {key(f'{venue.name} {venue.description}')} " for venue in self.venues]
        self._tagged: dict[str, set[int]] = {}
        for rank, venue in enumerate(self.venues):
            for tag in (*listed(venue.kind), *listed(venue.area), *venue.features):
                self._tagged.setdefault(concept(tag), set()).add(rank)

    def where(self, test: Callable[[Venue], bool]) -> set[int]:
        return {rank for rank, venue in enumerate(self.venues) if test(venue)}

    def named(self, name: str) -> set[int]:
        return self.where(lambda venue: venue.name == name)

    def describing(self, words: str) -> set[int]:
        forms = (f" {key(words)} ", f" {key(words)}s ")
        return {rank for rank, text in enumerate(self._texts) if any(f in text for f in forms)}

    def having(self, value: str) -> set[int]:
        """Only a dish counts from a description: "French fries" do not make a place French."""
        tagged = self._tagged.get(concept(value), set())
        return tagged | self.describing(value) if is_dish(value) else tagged


def _demands(index: _Index, wishes: Wishes) -> Iterator[dict[str, set[int]]]:
    """The weightiest first. Each gives its alternatives, with the venues that meet them."""
    everything = set(range(len(index.venues)))
    if wishes.name:
        yield {wishes.name: index.named(wishes.name)}
    for value in wishes.unwanted:
        yield {f"≠ {value}": everything - index.having(value) - index.named(value)}
    for choices in filter(None, (wishes.kinds, wishes.areas)):
        yield {value: index.having(value) for value in choices}
    yield from ({value: index.having(value)} for value in wishes.features)
    yield from ({value: index.describing(value)} for value in wishes.others)
    if least := wishes.min_rating:
        yield {wishes.least_rating: index.where(lambda venue: (venue.rating or 0) >= least)}


def _price_gap(wishes: Wishes, venue: Venue) -> int:
    if venue.price is None:
        return TOP_PRICE + 1
    high = TOP_PRICE if wishes.max_price is None else wishes.max_price
    return max(0, (wishes.min_price or 1) - venue.price, venue.price - high)


def _match(index: _Index, wishes: Wishes) -> tuple[list[Venue], list[str]]:
    """Each wish narrows the choice, unless it would leave nothing."""
    left, dropped = set(range(len(index.venues))), []
    for alternatives in _demands(index, wishes):
        dropped += [name for name, meeting in alternatives.items() if not meeting & left]
        left = left & set().union(*alternatives.values()) or left
    venues = [index.venues[rank] for rank in sorted(left)]
    if wishes.price_range and venues:
        gap = min(_price_gap(wishes, venue) for venue in venues)
        venues = [venue for venue in venues if _price_gap(wishes, venue) == gap]
        dropped += [wishes.price_range] if gap else []
    return venues, dropped


def _index(services: Services, client: Client) -> _Index:
    with services.db.read() as db:
        version = catalog_version(db, client)
        return services.cache.get(
            ("venues", client.id), version, lambda: _Index(load_venues(db, client))
        )


def find_venues(services: Services, client: Client, message: str, earlier: Wishes | None) -> Found:
    index, seen = _index(services, client), []
    if earlier:
        seen = _match(index, earlier)[0][: earlier.shown][-SHOWN_AT_ONCE:]
        # A word that nothing met was reported once, and may have been no wish at all.
        met = tuple(filter(index.describing, earlier.others))
        earlier = earlier.model_copy(update={"others": met})
    wishes = refine(earlier or Wishes(), read_mentions(message, index.vocabulary), seen)
    venues, dropped = _match(index, wishes)
    page = venues[wishes.shown :][:SHOWN_AT_ONCE]
    wishes = wishes.model_copy(update={"shown": wishes.shown + len(page)})
    return Found(wishes, page, len(venues), dropped)


def search_venues(services: Services, actor: Actor, slug: str, message: str) -> Found:
    client = get_client(services, actor, Right.READ, slug)
    checked = limits.check_text(message, "The search", limits.MESSAGE_CHARS)
    return find_venues(services, client, checked, None)
