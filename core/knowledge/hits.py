"""What a search finds. These are stored with a turn, so a new field needs a default."""

from pydantic import BaseModel


class Excerpt(BaseModel):
    """A stretch of an entry's answer, by its place, so that a stored turn holds none of it."""

    id: str
    start: int
    end: int


class Hit(BaseModel):
    id: str
    score: float
    """The chance that quoting it answers the question."""
    quote: list[Excerpt] = []
    """What to quote of its page, in reading order. With none, the entry's whole answer."""
    line: Excerpt | None = None
    """The one sentence that says most."""


class Retrieval(BaseModel):
    hits: list[Hit] = []
    has_faq: bool = True
    pages: list[Hit] = []
    """The best hit of each of the likeliest pages or FAQ entries."""
    exact: bool = False
    """The message is word for word a question of the first hit."""
    nearness: float = 0
    """How like the message the nearest entry is, on the scale of a cosine between questions."""
    on_topic: bool = False
    """Something that the client itself stored, and no template's sample, is on its subject."""
    follows: bool = False
    """It was searched together with what the visitor wrote before."""
    has_reader: bool = False
    """A chat model will read what is likely."""


class Citation(BaseModel):
    id: str
    title: str
    score: float
    source: str = ""
    link: str = ""
