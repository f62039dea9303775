"""Reading and changing a client's suites."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from sqlalchemy import Connection, delete, insert, select

from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import Client, find_client
from core.config import cascade
from core.config.agents import FAQ
from core.conversations.history import turns_by_message
from core.conversations.records import Turn
from core.errors import ConflictError, InvalidError, NotFoundError
from core.services import Services
from core.settings import DATA
from core.storage.database import lock
from core.suites.cases import MOST_TURNS, Case, Step, read_suite, without_cases, write_cases
from core.suites.tables import suites

_read = lru_cache(maxsize=64)(read_suite)


def _load(db: Connection, client: Client) -> dict[str, str]:
    query = select(suites.c.specialist, suites.c.source).where(suites.c.client_id == client.id)
    return {row.specialist: row.source for row in db.execute(query.order_by(suites.c.specialist))}


def _store(db: Connection, client: Client, specialist: str, source: str) -> None:
    db.execute(delete(suites).filter_by(client_id=client.id, specialist=specialist))
    if source.strip():
        db.execute(insert(suites).values(client_id=client.id, specialist=specialist, source=source))


def start_suites(db: Connection, client: Client) -> None:
    """Its template's."""
    for path in (DATA / "suites" / client.template).glob("*.yaml"):
        _store(db, client, path.stem, path.read_text(encoding="utf-8"))


def added_cases(db: Connection, client: Client) -> list[Case]:
    """Those that are not its template's."""
    files = (DATA / "suites" / client.template).glob("*.yaml")
    shipped = [case for path in files for case in _read(path.read_text(encoding="utf-8"))]
    scripts = {(case.name, *(step.say for step in case.turns)) for case in shipped}
    stored = (case for source in _load(db, client).values() for case in _read(source))
    return [one for one in stored if (one.name, *(step.say for step in one.turns)) not in scripts]


def remove_cases(db: Connection, client: Client, cases: Sequence[Case]) -> None:
    lock(db, f"suites/{client.id}")
    for specialist, source in _load(db, client).items():
        if any(case in cases for case in _read(source)):
            _store(db, client, specialist, without_cases(source, cases))


def list_suites(services: Services, actor: Actor, slug: str) -> dict[str, str]:
    """The YAML, by specialist."""
    with services.db.read() as db:
        return _load(db, find_client(db, actor, Right.TUNE, slug))


def save_suite(
    services: Services,
    actor: Actor,
    slug: str,
    specialist: str,
    source: str,
    *,
    based_on: str | None = None,
) -> int:
    """An empty one is removed. `based_on` is the text that the editor saw. Gives its size."""
    with services.db.write() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        cases = read_suite(source)
        lock(db, f"suites/{client.id}")
        stored = _load(db, client)
        declared = cascade.config_of(services, db, client.id).specialists
        if specialist not in {*declared, *stored}:
            raise NotFoundError(
                f"{slug} has no specialist {specialist!r}. Choose from {', '.join(declared)}."
            )
        if based_on not in {None, stored.get(specialist, "")}:
            raise ConflictError("Somebody changed this suite meanwhile. Nothing was overwritten.")
        _store(db, client, specialist, source)
        audit.record(db, actor, "Saved a suite", f"{specialist}, {len(cases)} cases", client.id)
    return len(cases)


def _step(turn: Turn) -> Step:
    """How it was routed. Its wording may change without harm."""
    return Step(
        say=turn.text,
        action=turn.action,
        specialist=turn.specialist,
        cites=[one.id for one in turn.citations[:1]],
    )


def add_conversation(
    services: Services, actor: Actor, slug: str, ref: str, specialist: str | None = None
) -> str:
    """As it went, up to the first turn that a person took. Gives the suite that it joined."""
    stored = list_suites(services, actor, slug)
    turns = [turn for _, turn in sorted(turns_by_message(services, actor, slug, ref).items())]
    if not (turns := list(takewhile(lambda turn: turn.action, turns))[:MOST_TURNS]):
        raise NotFoundError(f"The client {slug!r} has no answered conversation {ref!r}.")
    end = next((at for at, turn in enumerate(turns, 1) if turn.action == "escalate"), None)
    case = Case(name=f"Conversation {ref[:150]}", turns=[_step(turn) for turn in turns[:end]])
    specialist = specialist or next(filter(None, (step.specialist for step in case.turns)), FAQ)

    before = stored.get(specialist, "")
    cases = read_suite(before)
    if any(one.turns == case.turns for one in cases):
        raise InvalidError(f"The suite of {specialist} has this conversation already.")
    # Appended as text if that works, to keep the comments.
    source = f"{before.rstrip()}\n\n{write_cases([case])}".lstrip()
    if cases and not any(line.startswith("- ") for line in before.splitlines()):
        source = write_cases([*cases, case])
    save_suite(services, actor, slug, specialist, source, based_on=before)
    return specialist
