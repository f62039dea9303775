"""What a client's replies rest on, to tell whether a result from earlier still holds."""

from pydantic import BaseModel

from core.accounts.access import Actor, Right
from core.clients.registry import Client, get_client
from core.config.cascade import Resolved
from core.config.editing import read_config
from core.services import Services


class Basis(BaseModel):
    knowledge: tuple[int, str]
    config: dict[str, int]
    intents: tuple[int | None, int, str]

    @classmethod
    def of(cls, client: Client, resolved: Resolved) -> "Basis":
        return cls(
            knowledge=(client.knowledge_version, client.knowledge_encoder),
            config=resolved.versions,
            intents=(client.model_version, client.corrections_version, client.encoder),
        )

    def changed_since(self, earlier: "Basis") -> list[str]:
        return [name for name, value in self if value != getattr(earlier, name)]


def read_basis(services: Services, actor: Actor, slug: str) -> Basis:
    client = get_client(services, actor, Right.TUNE, slug)
    return Basis.of(client, read_config(services, actor, slug))
