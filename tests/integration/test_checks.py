"""Drawing automatic answers, handing them out, and what verdicts do."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import insert, select, update

from core.accounts.access import SYSTEM, Actor, Role
from core.checks import judging, sampling
from core.checks.error_rate import read_error_rate
from core.checks.tables import checks
from core.conversations.tables import turns
from core.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from core.intents import labelling
from tests.needs import on_both_databases
from tests.visitor import HUMAN, PRICE, configure, decide, say

ANA, BEN, CY = (Actor(name, Role.OPERATOR) for name in ("ana", "ben", "cy"))


@pytest.fixture(autouse=True)
def everything_is_drawn(services):
    configure(services, "review.check_share", 1)


def copy_turn(services, turn, numbers, **changes):
    """With fixed ids, so that the same ones are drawn each time."""
    with services.db.write() as db:
        row = db.execute(select(turns).where(turns.c.id == turn.turn_id)).mappings().one()
        fresh = {**row, "sampled": None, "mined": True, **changes}
        db.execute(insert(turns), [fresh | {"id": f"{number:032x}"} for number in numbers])


def drawn(services):
    sampling.sample_turns(services)
    with services.db.read() as db:
        return {row.turn_id: row for row in db.execute(select(checks))}


def take(services, actor=ANA):
    check = judging.next_check(services, actor)
    return check and check.turn.turn_id


def total(services, **more):
    return read_error_rate(services, SYSTEM, **more).total


@on_both_databases
def test_only_what_the_assistant_sent_by_itself_is_drawn_even_if_it_finishes_late(desk, services):
    real, demo = say(desk, PRICE), say(desk, PRICE, "demo", channel="demo")
    say(desk, PRICE, "play", channel="playground")
    decide(desk, say(desk, HUMAN, "escalated").review_id, "approve")
    copy_turn(services, real, [1], status="human")
    copy_turn(services, real, [2], status="queued")
    copy_turn(services, real, [3], result={"action": "clarify"})
    assert set(drawn(services)) == {real.turn_id, demo.turn_id}

    assert take(services) == real.turn_id
    judging.judge(services, ANA, real.turn_id, "right")
    judging.judge(services, ANA, take(services), "wrong_answer")
    assert (total(services).rate, total(services, simulated=True).rate) == (0, 1)

    with services.db.write() as db:
        db.execute(update(turns).where(turns.c.status == "queued").values(status="answered"))
    assert take(services) == f"{2:032x}"


def test_each_check_keeps_the_share_that_it_was_drawn_with(desk, services):
    turn = say(desk, PRICE)
    for share, numbers in ((0.1, range(600)), (0.5, range(600, 800)), (0, range(800, 900))):
        configure(services, "review.check_share", share)
        copy_turn(services, turn, numbers)
        found = [row.share for row in drawn(services).values()]
        assert found.count(share) == pytest.approx(share * len(numbers), rel=0.25)
    assert set(found) == {0.1, 0.5}


@on_both_databases
def test_a_full_queue_is_thinned_without_favouring_any_part_of_the_traffic(desk, services, later):
    """A wrong night overflows the queue. A right day does not, since somebody is at work."""
    turn = say(desk, PRICE)
    copy_turn(services, turn, range(1500))
    night = drawn(services)
    assert judging.count_waiting(services, ANA) == len(night) == sampling.MOST_WAITING
    assert sum(1 / row.kept for row in night.values()) == pytest.approx(1500, rel=0.15)
    with services.db.write() as db:
        db.execute(update(checks).values(status="wrong_answer"))
    copy_turn(services, turn, range(1500, 1700))
    drawn(services)
    with services.db.write() as db:
        db.execute(update(checks).where(checks.c.status == "waiting").values(status="right"))
    found = total(services)
    assert found.wrong / found.checked == 0.5
    assert found.low < 1500 / 1700 < found.high

    copy_turn(services, turn, [2000])
    drawn(services)
    later(days=7)
    assert (take(services), total(services).unchecked) == (None, 1)


@on_both_databases
def test_operators_at_once_judge_each_check_once_and_not_in_order_of_time(desk, services):
    copy_turn(services, say(desk, PRICE), range(23))

    def work(actor):
        done = []
        while turn_id := take(services, actor):
            judging.judge(services, actor, turn_id, "right")
            done.append(turn_id)
        return done

    with ThreadPoolExecutor(3) as pool:
        shifts = list(pool.map(work, (ANA, BEN, CY)))
    assert sum(map(len, shifts)) == len(set().union(*shifts)) == total(services).checked == 24
    longest = max(shifts, key=len)
    assert longest not in (sorted(longest), sorted(longest, reverse=True))


def test_nobody_chooses_a_check_and_an_abandoned_one_passes_on(desk, services, later):
    copy_turn(services, say(desk, PRICE), [1])
    first = take(services)
    assert take(services) == first
    (other,) = set(drawn(services)) - {first}
    with pytest.raises(ConflictError, match="not your next"):
        judging.judge(services, ANA, other, "right")
    later(minutes=11)
    assert take(services, BEN) == first
    with pytest.raises(ConflictError, match="ben has this check"):
        judging.judge(services, ANA, first, "right")
    judging.judge(services, BEN, first, "cant_tell")
    with pytest.raises(ConflictError, match="ben already"):
        judging.judge(services, ANA, first, "right")
    with pytest.raises(ConflictError, match="your own"):
        judging.undo(services, ANA, first)


def test_a_skipped_check_goes_to_one_colleague_and_is_reported(desk, services):
    turn_id = say(desk, PRICE).turn_id
    judging.skip(services, ANA, take(services))
    assert (take(services), judging.count_waiting(services, ANA)) == (None, 0)
    judging.undo(services, ANA, turn_id)
    assert total(services).skipped == 0
    judging.skip(services, ANA, take(services))
    judging.skip(services, BEN, take(services, BEN))
    assert (take(services, CY), total(services).skipped, total(services).rate) == (None, 1, None)


def test_a_check_shows_what_came_before_its_turn_and_nothing_after(desk, services):
    say(desk, "Hello")
    turn = say(desk, PRICE)
    say(desk, "That is wrong")
    while (check := judging.next_check(services, ANA)).turn.turn_id != turn.turn_id:
        judging.judge(services, ANA, check.turn.turn_id, "right")
    assert [one.role for one in check.earlier] == ["visitor", "assistant"]
    assert check.entries[turn.citations[0].id].answer in turn.reply


def test_a_wrong_verdict_feeds_labelling_and_undo_takes_all_of_it_back(desk, services):
    def flagged():
        cases = labelling.read_queue(services, SYSTEM, "acme", 9).cases
        return [one.turn.id for one in cases if "checked_wrong" in one.reasons]

    def intent_now(conversation):
        return say(desk, PRICE, conversation, channel="playground").intent

    turn_id = say(desk, PRICE).turn_id
    judging.judge(services, ANA, take(services), "wrong_intent")
    assert flagged() == [turn_id]
    assert read_error_rate(services, SYSTEM).mistakes[0].text == PRICE
    judging.undo(services, ANA, turn_id)
    assert (flagged(), total(services).checked) == ([], 0)

    with pytest.raises(InvalidError, match="no intent"):
        judging.judge(services, ANA, turn_id, "wrong_intent", "nonsense")
    judging.judge(services, ANA, turn_id, "wrong_intent", "technical")
    assert (flagged(), intent_now("a")) == ([], "technical")
    judging.undo(services, ANA, turn_id)
    assert (flagged(), intent_now("b"), take(services)) == ([], "pricing", turn_id)


def test_roles_and_client_limits_hold(desk, services):
    say(desk, PRICE)
    turn_id, outsider = take(services), Actor("ana", Role.OPERATOR, client_ids=[2])
    assert (take(services, outsider), judging.count_waiting(services, outsider)) == (None, 0)
    assert read_error_rate(services, outsider).clients == []
    with pytest.raises(NotFoundError):
        judging.judge(services, outsider, turn_id, "right")
    with pytest.raises(NotFoundError):
        read_error_rate(services, outsider, "acme")
    analyst = Actor("ana", Role.ANALYST)
    with pytest.raises(ForbiddenError):
        take(services, analyst)
    assert read_error_rate(services, analyst).total.unchecked == 1
