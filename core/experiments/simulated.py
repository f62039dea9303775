"""The demo's experiments. They have results, and never reach a real visitor."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import insert

from core.accounts.access import SYSTEM, Right
from core.analytics.keys import micros, visitor_key
from core.clients.registry import find_client
from core.experiments import designing, hashing, lifecycle, planning
from core.experiments.records import Design, Variant
from core.experiments.tables import experiment_steps, exposures
from core.services import Services

_RAMP = {0: 0.1, 2: 0.5, 4: 1.0}
"""The coverage from each day on."""


@dataclass
class Trial:
    """Tell it of each simulated conversation in order of time, and store it after the facts."""

    design: Design
    lift: float
    """What is planted in the variant's conversion."""
    started_at: datetime
    ended_at: datetime | None = None
    exposed: dict[str, tuple[int, datetime]] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return designing.key_for(self.design.name)

    def conversion_factor(self, visitor_ref: str, began: datetime) -> float:
        """Exposes the visitor, and gives what to multiply the conversation's chance by."""
        if began < self.started_at or (self.ended_at and began > self.ended_at):
            return 1
        if visitor_ref not in self.exposed:
            day = (began - self.started_at).days
            coverage = max(share for since, share in _RAMP.items() if since <= day)
            arm = hashing.assign(self.key, visitor_ref, self.design.shares, coverage)
            if arm is None:
                return 1
            self.exposed[visitor_ref] = (arm, began)
        return 1 + self.lift * self.exposed[visitor_ref][0]

    def _steps(self) -> list[tuple[datetime, str, str]]:
        steps, before = [], 0.0
        for day, share in _RAMP.items():
            action, change = ("Ramped", f"{before:.0%} → ") if before else ("Started", "")
            steps.append(
                (self.started_at + timedelta(day), action, f"{change}{share:.0%} of visitors")
            )
            before = share
        return steps + ([(self.ended_at, "Stopped", "")] if self.ended_at else [])

    def store(self, services: Services, slug: str) -> None:
        plan = planning.plan_experiment(services, SYSTEM, slug, self.design)
        with services.db.write() as db:
            client = find_client(db, SYSTEM, Right.TUNE, slug)
            experiment = lifecycle.insert_experiment(
                db,
                client,
                self.key,
                designing.check_design(db, client, self.design),
                status="stopped" if self.ended_at else "running",
                coverage=1,
                simulated=True,
                baseline=designing.control_values(services, db, client.id, self.design),
                planned_visitors=plan.visitors,
                created_at=self.started_at,
                started_at=self.started_at,
                ended_at=self.ended_at,
            )
            mine = {"experiment_id": experiment.id, "client_id": client.id}
            steps = [
                mine | {"actor": SYSTEM.name, "created_at": at, "action": action, "detail": detail}
                for at, action, detail in self._steps()
            ]
            db.execute(insert(experiment_steps), steps)
            if rows := [
                mine
                | {"visitor": visitor_key(client.id, ref), "arm": arm, "exposed_at": micros(at)}
                for ref, (arm, at) in self.exposed.items()
            ]:
                db.execute(insert(exposures), rows)


def with_effect(now: datetime) -> Trial:
    design = Design(
        name="Offer a demo sooner",
        hypothesis="Visitors who show some interest leave before we ask. "
        "(Simulated: the variant's conversion was raised by 40%.)",
        effect=0.3,
        variants=[
            Variant(name="Control"),
            Variant(name="Sooner", settings={"interest.threshold": 2}),
        ],
    )
    return Trial(design, 0.4, now - timedelta(days=42))


def without_effect(now: datetime) -> Trial:
    design = Design(
        name="Fewer topics to choose from",
        hypothesis="A shorter clarifying question loses fewer visitors. "
        "(Simulated: both arms behave alike.)",
        effect=0.3,
        variants=[
            Variant(name="Control"),
            Variant(name="Two topics", settings={"routing.clarify_options": 2}),
        ],
    )
    return Trial(design, 0, now - timedelta(days=85), now - timedelta(days=43))
