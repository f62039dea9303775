"""What a million tokens of each model cost, in whichever currency the admin uses."""

from pydantic import BaseModel
from sqlalchemy import Connection, delete, insert, select

from core import limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.errors import InvalidError
from core.services import Services
from core.storage.database import lock
from core.usage.tables import model_prices

_PER = 1_000_000
_DEAREST = 1e9
_PRICES = select(model_prices).order_by(model_prices.c.model)


class Price(BaseModel):
    model: str
    input: float
    output: float

    def of(self, sent: int, received: int) -> float:
        return (sent * self.input + received * self.output) / _PER


def load_prices(db: Connection) -> dict[str, Price]:
    rows = db.execute(_PRICES).mappings()
    return {row["model"]: Price(**row) for row in rows}


def list_prices(services: Services, actor: Actor) -> list[Price]:
    actor.require(Right.MEASURE)
    with services.db.read() as db:
        return list(load_prices(db).values())


def set_price(services: Services, actor: Actor, price: Price) -> None:
    """Holds from the next call. What was spent before keeps its cost."""
    actor.require(Right.ADMINISTER)
    actor.require_cover(None)
    model = limits.check_text(price.model, "The model's name", limits.NAME_CHARS)
    if not (0 <= price.input <= _DEAREST and 0 <= price.output <= _DEAREST):
        raise InvalidError(f"A price is a number from 0 to {_DEAREST:,.0f}, for a million tokens.")
    with services.db.write() as db:
        lock(db, "prices")
        db.execute(delete(model_prices).where(model_prices.c.model == model))
        db.execute(insert(model_prices).values(price.model_dump() | {"model": model}))
        audit.record(db, actor, "Set price", f"{model}: {price.input:g} in, {price.output:g} out")
