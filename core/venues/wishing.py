"""How a message changes a visitor's wishes."""

import math
import re
from collections.abc import Sequence
from statistics import mean

from core.languages import VenueRole
from core.venues.mentions import Mention
from core.venues.records import TOP_PRICE, Venue, Wishes

_MOST_VALUES = 8
_VALUE_CHARS = 200
_WELL_RATED = 4.5

Prices = tuple[int | None, int | None]


def _prices(mention: Mention, seen: Sequence[Venue]) -> Prices | None:
    level = mean([venue.price for venue in seen if venue.price] or [(1 + TOP_PRICE) / 2])
    signs = len(mention.value)
    # Each has the range as said, and as negated.
    ranges: dict[VenueRole, tuple[Prices, Prices]] = {
        "cheap": ((None, 2), (2, None)),
        "moderate": ((2, 3), (None, None)),
        "upscale": ((3, None), (None, 2)),
        "cheaper": ((None, math.ceil(level) - 1), (math.floor(level), None)),
        "dearer": ((math.floor(level) + 1, None), (None, math.ceil(level))),
        "price": ((signs, signs), (None, signs - 1) if signs > 1 else (2, None)),
        "any_price": ((None, None), (None, None)),
    }
    return ranges[mention.role][mention.negated] if mention.role in ranges else None


def _rating(mention: Mention) -> float | None:
    if mention.role == "rating":
        return float(re.findall(r"\d(?:[.,]\d+)?", mention.value)[0].replace(",", "."))
    return _WELL_RATED if mention.role == "well_rated" and not mention.negated else None


def refine(earlier: Wishes, mentions: Sequence[Mention], seen: Sequence[Venue]) -> Wishes:
    """`seen` are the venues last shown, which "cheaper" compares with."""

    def said(*roles: VenueRole, negated: bool = False) -> tuple[str, ...]:
        return tuple(
            one.value[:_VALUE_CHARS]
            for one in mentions
            if one.role in roles and one.negated == negated
        )

    def tidy(values: Sequence[str], without: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(one for one in values if one not in without))[-_MOST_VALUES:]

    names, kinds, areas = said("name"), said("kind", "dish"), said("area")
    if names or said("anew") or (kinds and areas):
        earlier = Wishes()
    valued: tuple[VenueRole, ...] = ("name", "kind", "dish", "area", "feature", "other")
    refused = said(*valued, negated=True)
    prices = [found for one in mentions if (found := _prices(one, seen))]
    low, high = prices[-1] if prices else (earlier.min_price, earlier.max_price)
    wishes = Wishes(
        name=names[0] if names else "",
        kinds=tidy(kinds or (() if said("any_kind") else earlier.kinds), refused),
        areas=tidy(areas or (() if said("any_area") else earlier.areas), refused),
        features=tidy(earlier.features + said("feature"), refused),
        others=tidy(earlier.others + said("other"), refused),
        unwanted=tidy(earlier.unwanted + refused, said(*valued)),
        min_price=low,
        max_price=high,
        min_rating=next(filter(None, map(_rating, mentions)), earlier.min_rating),
        shown=earlier.shown,
    )
    asks_for_more = said("more") or said("more", negated=True)
    return wishes if asks_for_more and wishes == earlier else wishes.model_copy(update={"shown": 0})
