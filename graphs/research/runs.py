"""Taking a run as far as it can go: to its report, or to a person."""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from langgraph.types import Command
from sqlalchemy.exc import OperationalError

from core.accounts.access import Actor
from core.deadline import Deadline, StoppedError
from core.research import runs, work
from core.research.context import Context
from core.research.questions import readings
from core.research.relevance import Relevance
from core.research.steps import Progress
from core.research.work import Work
from core.reviews.records import ResearchDetails
from core.sources.executor import Executor
from core.tracing.scores import decision_score
from core.tracing.spans import Export, describe_error
from core.usage.metering import metered
from graphs.desk import Desk
from graphs.research.state import VERSION, read_state
from graphs.stored import UnreadableStateError, as_json

if TYPE_CHECKING:
    from langchain_core.runnables import RunnableConfig

log = logging.getLogger(__name__)

MOST_ATTEMPTS = 5
"""A run that keeps killing its process fails, instead of being tried for ever."""
_RENEW_SECONDS = 1
_BRANCHES = 8


def start(
    desk: Desk,
    actor: Actor,
    slug: str,
    question: str,
    sources: Sequence[str] | None = None,
    request_id: str | None = None,
) -> runs.Run:
    """For a server, whose worker does the rest."""
    run = runs.start_run(desk.services, actor, slug, question, sources, request_id)
    desk.wake.set()
    return run


@contextmanager
def _keeping_lease(desk: Desk, claimed: Work) -> Iterator[threading.Event]:
    """Gives the event that is set once the work must stop."""
    stop = threading.Event()

    def keep() -> None:
        while not stop.wait(_RENEW_SECONDS):
            try:
                claimed.renew()
            except StoppedError:
                stop.set()
            except OperationalError:
                log.warning("The lease of research run %s could not be renewed.", claimed.run.id)

    keeper = threading.Thread(target=keep, name="lease", daemon=True)
    keeper.start()
    try:
        with desk.stopping_on_close(stop):
            yield stop
    finally:
        stop.set()
        keeper.join()


def _context(desk: Desk, claimed: Work, stop: threading.Event) -> Context:
    run = claimed.run
    deadline = Deadline.after(run.rules.time_limit_seconds, stop)

    def tell(progress: Progress) -> None:
        # Every node ends by telling, so work that was cut short never reaches a checkpoint.
        if stop.is_set():
            raise StoppedError
        claimed.tell(progress)

    return Context(
        services=desk.services,
        client=claimed.client,
        question=run.question,
        rules=run.rules,
        chat=metered(desk.services, desk.chat, run.client_id, "research")
        if desk.chat and run.rules.use_model
        else None,
        deadline=deadline,
        trace=claimed.trace,
        executor=Executor(desk.services, claimed.client, readings(run.question), deadline),
        relevance=Relevance(desk.services.encoder(), run.question),
        tell=tell,
    )


def _drive(desk: Desk, claimed: Work, context: Context) -> None:
    """The checkpoint says where the run stands, so this may be cut off and called again."""
    graph, run, review = desk.research, claimed.run, claimed.decided
    config: RunnableConfig = {
        "configurable": {"thread_id": run.id},
        "max_concurrency": _BRANCHES if run.rules.parallel else 1,
    }
    snapshot = graph.get_state(config)
    waits_for = snapshot.interrupts[0].id if snapshot.interrupts else None
    given: Any = None
    if review:
        # Checked first, because LangGraph starts an unknown thread from scratch without a word.
        read_state(snapshot.values)
        if waits_for and waits_for == review.interrupt_id:
            given = Command(resume={waits_for: as_json(review.verdict)})
    elif not snapshot.values:
        given = {"version": VERSION}
    if claimed.attempts:
        context.tell(Progress("run", "warning", "It was cut off, and goes on from where it was."))

    channels = graph.invoke(given, config, context=context, durability="sync")
    state = read_state(channels)
    assessment = state.assessment(run.rules)
    if interrupts := channels.get("__interrupt__"):
        details = ResearchDetails(
            assessment=assessment,
            reworks_left=run.rules.max_reworks - state.reworks,
            earlier=state.verdicts,
            has_model=context.chat is not None,
        )
        claimed.pause(interrupts[0].id, details, state.tokens)
    else:
        claimed.finish(assessment, state.report, state.tokens)
        retire_thread(desk, run.id)
    outcome = state.report and state.report.recommendation.text
    told = outcome or " ".join(assessment.reasons) or f"Confidence {assessment.confidence:.2f}."
    _export(desk, claimed, told)


def _export(desk: Desk, claimed: Work, told: str) -> None:
    if desk.exporter:
        run, spans = claimed.run, claimed.trace.end()
        desk.exporter.submit(
            Export(
                run.id, spans, run.client, run.id, run.started_by, run.question, told, "research"
            )
        )
        if claimed.decided:
            desk.exporter.submit(decision_score(claimed.decided))


def _fail(desk: Desk, claimed: Work, error: str) -> None:
    claimed.fail(error)
    _export(desk, claimed, error)


def advance(desk: Desk, run_id: str) -> None:
    """Does nothing if the run is at rest, or another process has it."""
    if desk.closing or not (claimed := work.claim(desk.services, run_id, desk.name)):
        return
    with suppress(StoppedError), _keeping_lease(desk, claimed) as stop:
        try:
            if claimed.attempts >= MOST_ATTEMPTS:
                _fail(
                    desk, claimed, f"The run was cut off {claimed.attempts} times. Start it again."
                )
            else:
                _drive(desk, claimed, _context(desk, claimed, stop))
        except StoppedError:
            claimed.hand_back()
            _export(desk, claimed, "It was interrupted, and will go on.")
        except OperationalError:
            log.exception("Research run %s lost the database, and will be taken up again.", run_id)
        except UnreadableStateError as error:
            _fail(desk, claimed, f"The paused run could not be resumed. {error} Start it again.")
        except Exception as error:
            log.exception("Research run %s failed.", run_id)
            cause = describe_error(error)
            _fail(desk, claimed, f"The run could not go on ({cause}). Start it again.")


def wait_for_rest(desk: Desk, actor: Actor, run_id: str, seconds: float) -> None:
    deadline = Deadline.after(seconds)
    while deadline.left and runs.get_run(desk.services, actor, run_id).status in runs.WORKING:
        time.sleep(0.05)


def retire_thread(desk: Desk, thread_id: str) -> None:
    if desk.drop_thread(thread_id):
        work.forget_thread(desk.services, thread_id)
