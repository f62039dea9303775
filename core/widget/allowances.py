"""The widget's rate limits."""

import ipaddress

from core import limits
from core.pacing.allowances import spend
from core.services import Services
from core.widget.visitors import Visitor


def _network(address: str) -> str:
    """One household has a whole /64 of IPv6 addresses."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)


def spend_request(services: Services, visitor: Visitor) -> None:
    bucket = visitor.site.sign("requests", _network(visitor.address))
    spend(services, {bucket: limits.REQUESTS_PER_ADDRESS})


def spend_message(services: Services, visitor: Visitor, per_minute: int) -> None:
    """A new token costs nothing, so the address and the site have limits as well."""
    sign = visitor.site.sign
    spend(
        services,
        {
            sign("visitor", visitor.ref): per_minute,
            sign("address", _network(visitor.address)): per_minute * limits.VISITORS_PER_ADDRESS,
            sign("site"): per_minute * limits.VISITORS_PER_SITE,
        },
    )
