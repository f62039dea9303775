"""How a WhatsApp customer is named, as a visitor and as a conversation: 628123456789@whatsapp.

Only a delivery that Meta signed can use such a name, so it is a verified identity. A customer who
hides their number is named by Meta's user id instead: ID.1349120865@whatsapp.
"""

_ENDING = "@whatsapp"


def ref_of(phone_or_user_id: str) -> str:
    return phone_or_user_id + _ENDING


def is_reserved(ref: str | None) -> bool:
    return ref is not None and ref.endswith(_ENDING)


def verified_phone(ref: str) -> str | None:
    """As in +628123456789, for the ref of a visitor or a conversation."""
    digits = ref.removesuffix(_ENDING)
    return f"+{digits}" if is_reserved(ref) and digits.isdecimal() else None
