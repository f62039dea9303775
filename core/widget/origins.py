"""The addresses from which a site's widget works, as people type them and as browsers send them."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import urlsplit

from core.errors import InvalidError

MOST = 50

_USUAL_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"(?:\*\.(?=.*\.))?[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:]+\]")
_LOCAL = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1\])(?:[:/]|$)", re.IGNORECASE)


def read_origin(typed: str) -> str:
    """From an origin, a page's address or a bare host name."""
    address = typed if "://" in typed else f"{'http' if _LOCAL.match(typed) else 'https'}://{typed}"
    try:
        parts = urlsplit(address)
        host, port = (parts.hostname or "").rstrip(".").encode("idna").decode(), parts.port
        host = f"[{host}]" if ":" in host else host
        if parts.scheme not in _USUAL_PORTS or parts.username or not _HOST.fullmatch(host):
            raise ValueError
        if "://" not in typed and "." not in host and not _LOCAL.match(typed):
            raise ValueError
    except ValueError:
        raise InvalidError(
            f"Cannot read {typed[:80]!r} as a site's address. Write https://www.example.com, "
            "or https://*.example.com for all its subdomains."
        ) from None
    usual = port in {None, _USUAL_PORTS[parts.scheme]}
    return f"{parts.scheme}://{host}{'' if usual else f':{port}'}"


def read_origins(typed: Iterable[str]) -> list[str]:
    """Each text may hold several."""
    listed = [one for text in typed for one in re.findall(r"[^\s,;]+", text)]
    if len(listed) > MOST:
        raise InvalidError(f"A site has at most {MOST} addresses. Use *. for subdomains.")
    return list(dict.fromkeys(map(read_origin, listed)))


def is_listed(origin: str, origins: Sequence[str]) -> bool:
    for listed in origins:
        scheme, star, rest = listed.partition("*")
        if origin == listed or (star and origin.startswith(scheme) and origin.endswith(rest)):
            return True
    return False
