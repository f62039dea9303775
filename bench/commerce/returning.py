"""How many messages a returning customer needs for an order, in a new conversation."""

from bench.commerce.stage import Shop

FIRST_ORDER = ["pesan nasi goreng 1", "diantar", "Jl. Merdeka 5, Bandung", "Budi", "ya"]
WAYS = [
    ["mau pesan kichi 2", "ya"],
    ["seperti biasa", "ya"],
    ["mau pesan", "ayam goreng 2 sama es teh 1", "ya"],
    ["I would like some fried rice", "two", "yes"],
    ["deux nouilles sautées, à emporter", "oui"],
]


def messages_needed(shop: Shop) -> list[int]:
    shop.talk("first", *FIRST_ORDER, visitor="regular")
    needed = []
    for number, way in enumerate(WAYS):
        earlier = len(shop.orders())
        shop.talk(f"again-{number}", *way, visitor="regular")
        assert len(shop.orders()) == earlier + 1, way
        needed.append(len(way))
    return needed
