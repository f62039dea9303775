"""What no route takes, refused once for all of them."""

from fastapi import Depends, Request

from core import limits
from core.errors import InvalidError

TOO_DEEP = f"The body is nested over {limits.JSON_DEPTH} levels deep. Flatten it."


def _too_deep(body: object) -> bool:
    level = [body]
    for _ in range(limits.JSON_DEPTH + 1):
        lists = (
            one.values() if isinstance(one, dict) else one
            for one in level
            if isinstance(one, dict | list)
        )
        if not (level := [item for items in lists for item in items]):
            return False
    return True


async def _screen(request: Request) -> None:
    for name, text in (*request.path_params.items(), *request.query_params.multi_items()):
        if limits.UNSTORABLE.search(text):
            raise InvalidError(f"{name[:60]} holds a NUL or a broken Unicode character. Remove it.")
    # Where FastAPI has parsed it. A route that reads its own body holds it to the limit itself.
    if _too_deep(getattr(request, "_json", None)):
        raise InvalidError(TOO_DEEP)


SCREENED = [Depends(_screen)]
