"""What the assistant has already told this visitor, which a follow-up may refer to."""

from collections.abc import Sequence

from core.agents.claims.reading import read
from core.agents.claims.splitting import sentences
from core.agents.claims.vocabulary import language_of
from core.models.chat import ChatMessage


def told_before(earlier: Sequence[ChatMessage], language: str) -> str:
    """Its statements only: a question or an admission may repeat what the visitor made up."""
    replies = (one["content"] for one in earlier if one["role"] == "assistant")
    said = (read(one, language_of(one, language)) for reply in replies for one in sentences(reply))
    return "\n".join(one.without_admissions().text for one in said if not one.asks)
