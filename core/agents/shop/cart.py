"""How a message changes the items of an order that is being drafted."""

from core.agents.shop.information import say_missing, substitutes
from core.agents.shop.talk import MOST_OPTIONS, Talk
from core.commerce.drafts import Wanted
from core.commerce.reading.items import Item, read_basket
from core.commerce.records import Product

_MOST_LINES = 40
_MOST_NOTES = 10
_MISSING_SAID = 3


def open_item(talk: Talk) -> Wanted | None:
    """The first that needs a question."""
    return next((i for i in talk.draft.items if len(i.products) > 1 or not i.quantity), None)


def _in_cart(talk: Talk, products: list[int]) -> list[Wanted]:
    return [one for one in talk.draft.items if set(one.products) & set(products)]


def _meant_by_a_bare_number(talk: Talk) -> list[int]:
    items, shown = talk.draft.items, talk.brief.turn.memory.notes.products
    if waiting := open_item(talk):
        return waiting.products
    ordered = [one.products[0] for one in items]
    return list(dict.fromkeys([*talk.before.asked_about, *ordered])) or shown


def _apply(talk: Talk, item: Item, inherited: int | None) -> int | None:
    """Gives the quantity of a line that it removes, for the product that takes its place."""
    items, bare = talk.draft.items, not item.products
    products = item.products or _meant_by_a_bare_number(talk)
    present, waiting = _in_cart(talk, products), open_item(talk)
    quantity, refused = item.quantity, False
    if quantity is not None and not 0 < quantity <= talk.rules.max_quantity:
        talk.say("bad_quantity", most=talk.rules.max_quantity)
        quantity, refused = None, True
    if item.mode in {"remove", "less"}:
        if len(present) != 1 or refused or (bare and item.mode == "remove" and len(items) > 1):
            talk.say("not_removed")
            return None
        line = present[0]
        if (quantity or 0) < (line.quantity or 0) and (quantity or item.mode == "less"):
            line.quantity = quantity and (line.quantity or 0) - quantity
            return None
        items.remove(line)
        return line.quantity
    if waiting and waiting in present:
        waiting.products = [one for one in waiting.products if one in products]
        waiting.quantity = None if refused else quantity or waiting.quantity
    elif len(present) == 1 and item.mode == "set" and (len(products) == 1 or not bare):
        keeps = not (refused or talk.heard.does("change", "order", "want"))
        present[0].quantity = quantity or (present[0].quantity if keeps else None)
    elif products and len(items) < _MOST_LINES:
        if item.mode == "add" and len(present) == 1 and not bare:
            products = present[0].products
        quantity = quantity or (None if refused else inherited)
        items.append(Wanted(products=products, quantity=quantity, adds=item.mode == "add"))
    elif products:
        talk.say("too_many_lines", most=_MOST_LINES)
    return None


def _merge(talk: Talk) -> None:
    """One line for each product, once it is known which product and how many."""
    merged: list[Wanted] = []
    for item in talk.draft.items:
        earlier = next((one for one in merged if one.products == item.products), None)
        if earlier and item.quantity and len(item.products) == 1:
            earlier.quantity = item.quantity + (earlier.quantity or 0) * item.adds
        else:
            merged.append(item)
    talk.draft.items = merged


def take_items(talk: Talk) -> None:
    heard, draft, waiting = talk.heard, talk.draft, open_item(talk)
    if waiting and talk.awaiting == "product":
        place = heard.place(min(len(waiting.products), MOST_OPTIONS))
        if place is not None:
            waiting.products = [waiting.products[place]]
            _merge(talk)
            return
    basket = read_basket(
        heard, expected=talk.awaiting == "items", counting=talk.awaiting == "quantity"
    )
    items = [one for one in basket.items if one.products or not basket.missing]
    named = [one for one in items if one.products]
    if len(items) == 1 == len(named) and items[0].mode == "set" and not waiting:
        present = _in_cart(talk, items[0].products)
        swaps = heard.does("change") and not present and len(draft.items) == 1
        alone = heard.does("only") and present and items[0].quantity is None
        others = [one.products for one in draft.items if one not in present]
        items += [Item(one, mode="remove") for one in others] * bool(swaps or alone)
    inherited, seen = None, set[tuple[int, ...]]()
    for item in sorted(items, key=lambda one: one.mode != "remove"):
        # "Kimchi 2 pedas, kimchi 1" are three.
        if item.mode == "set" and tuple(item.products) in seen and not heard.does("oops"):
            item.mode = "add"
        seen.add(tuple(item.products))
        inherited = _apply(talk, item, inherited)
        _merge(talk)
    draft.notes = list(dict.fromkeys(filter(None, [*draft.notes, *basket.notes, heard.note])))
    draft.notes = draft.notes[-_MOST_NOTES:]
    if heard.does("remove") and heard.does("note"):
        draft.notes = []
    for said in basket.missing[:_MISSING_SAID]:
        say_missing(talk, said)
    talk.say_unread([*basket.unread, *basket.missing[_MISSING_SAID:]])


def check_stock(talk: Talk) -> dict[int, Product]:
    """Drops what cannot be had, and reopens a quantity that is too high. Each is said."""
    wanted = {one for item in talk.draft.items for one in item.products}
    found = talk.tools.check_product_availability(wanted) if wanted else {}
    for item in list(talk.draft.items):
        item.products = [one for one in item.products if one in found]
        product = found[item.products[0]] if len(item.products) == 1 else None
        if not item.products:
            talk.say("withdrawn")
            talk.draft.items.remove(item)
        elif product and product.stock == 0:
            gone = talk.words.say("out_of_stock", product=product.name)
            talk.lines.append(f"{gone} {substitutes(talk, product.id)}".strip())
            talk.draft.items.remove(item)
        elif product and (item.quantity or 0) > talk.rules.max_quantity:
            talk.say("bad_quantity", most=talk.rules.max_quantity)
            item.quantity, item.adds = None, False
        elif product and product.stock and (item.quantity or 0) > product.stock:
            talk.say("short_stock", product=product.name, count=product.stock)
            item.quantity, item.adds = None, False
    return found
