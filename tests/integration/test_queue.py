from concurrent.futures import ThreadPoolExecutor

import pytest

from core.accounts import people
from core.accounts.access import SYSTEM, Actor, Role
from core.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from core.reviews import canned, claims, inbox, notes, precedents
from core.reviews.queue import NOBODY, Filter, count_queue, read_queue
from core.reviews.records import Decision
from graphs.bulk import decide_many
from tests.needs import on_both_databases
from tests.visitor import HUMAN, configure, decide, review_of, say, transcript

pytestmark = on_both_databases

ANA, BEN = Actor("ana", Role.OPERATOR), Actor("ben", Role.OPERATOR)
OUTSIDER = Actor("outsider", Role.OPERATOR, [2])


def escalate(desk, count):
    return [say(desk, HUMAN, f"c{number}").review_id for number in range(count)]


def queued(services, **wanted):
    found, total = read_queue(services, SYSTEM, Filter(**wanted), 50)
    assert total == len(found)
    return [review.id for review in found]


def holder(services, review_id):
    return inbox.get_review(services, SYSTEM, review_id).holder


def test_the_queue_is_ordered_by_priority_then_deadline_and_filtered(desk, services):
    configure(desk.services, "review.offer_first", False)
    first, second = escalate(desk, 2)
    french = say(desk, "Je veux parler à un humain", "fr").review_id
    unanswered = say(desk, "Does it integrate with SAP?", "sap").review_id
    configure(services, "review.overdue_minutes", 1, "other")
    hurried = say(desk, HUMAN, client="other").review_id
    claims.set_priority(services, ANA, second, "urgent")
    claims.claim(services, ANA, first)

    assert queued(services) == [second, hurried, first, french, unanswered]
    assert queued(services, client="other") == [hurried]
    assert queued(services, language="fr") == [french]
    assert queued(services, cause="no_answer") == [unanswered]
    assert queued(services, kind="research") == []
    assert queued(services, owner="ana") == [first]
    assert first not in queued(services, owner=NOBODY)
    assert read_queue(services, SYSTEM, Filter(), 2)[1] == 5
    assert count_queue(services, OUTSIDER).waiting == 1


def test_a_keen_visitor_comes_first(desk, services):
    (ordinary,) = escalate(desk, 1)
    configure(services, "interest.threshold", 1)
    configure(services, "interest.max_offers", 0)
    say(desk, "How much does it cost?", "keen")
    assert queued(services) == [ordinary]
    keen = say(desk, HUMAN, "keen").review_id
    assert queued(services) == [keen, ordinary]


def test_a_claim_is_seen_renewed_and_returns_when_abandoned(desk, services, later):
    (review_id,) = escalate(desk, 1)
    assert claims.claim_next(services, ANA, Filter()) == review_id
    assert claims.claim_next(services, BEN, Filter()) is None
    later(minutes=1.5)
    claims.claim(services, ANA, review_id)
    later(minutes=1.5)
    with pytest.raises(ConflictError, match="ana has this review"):
        claims.claim(services, BEN, review_id)
    later(minutes=1)
    assert claims.claim_next(services, BEN, Filter()) == review_id
    claims.claim(services, ANA, review_id, force=True)
    claims.leave(services, BEN, review_id)
    assert holder(services, review_id) == "ana"
    claims.leave(services, ANA, review_id)
    assert holder(services, review_id) is None


def test_an_assignment_opens_next_outlasts_a_look_and_lapses(desk, services, later):
    people.add_person(services, SYSTEM, "ben", "correct horse", Role.OPERATOR, ["acme"])
    _, second = escalate(desk, 2)
    with pytest.raises(InvalidError, match="nobody who may work"):
        claims.assign(services, ANA, say(desk, HUMAN, client="other").review_id, "ben")
    claims.assign(services, ANA, second, " Ben ")
    assert count_queue(services, BEN).assigned == 1
    assert claims.claim_next(services, BEN, Filter()) == second
    claims.leave(services, BEN, second)
    assert holder(services, second) == "ben"
    later(minutes=31)
    assert holder(services, second) is None


def test_a_snooze_ends_with_its_time_a_message_or_a_release(desk, services, later):
    everything = timed, _, released = escalate(desk, 3)
    for review_id in everything:
        claims.snooze(services, ANA, review_id, 5)
    assert (queued(services), queued(services, view="snoozed")) == ([], everything)
    say(desk, "anyone there?", "c1")
    claims.release(services, BEN, released)
    assert queued(services, view="snoozed") == [timed]
    later(minutes=6)
    assert queued(services) == everything
    for minutes in (0, float("nan"), 1e12):
        with pytest.raises(InvalidError, match="up to 7 days"):
            claims.snooze(services, ANA, timed, minutes)


def test_five_operators_never_get_the_same_review(desk, services):
    everything = escalate(desk, 15)

    def work(name):
        actor, cleared = Actor(name, Role.OPERATOR), []
        while review_id := claims.claim_next(services, actor, Filter()):
            cleared.append(decide(desk, review_id, "approve", actor=actor).id)
        return cleared

    with ThreadPoolExecutor(5) as pool:
        assert sorted(one for some in pool.map(work, "abcde") for one in some) == sorted(everything)


def test_a_bulk_decision_leaves_out_what_changed_or_is_held(desk, services):
    free, changed, held = everything = escalate(desk, 3)
    say(desk, "anyone there?", "c1")
    claims.claim(services, BEN, held)
    reply = Decision(type="respond", text="We are back.")
    result = decide_many(desk, ANA, dict.fromkeys([*everything, "gone"], 1), reply)
    assert result.decided == [free]
    assert list(result.refused) == [changed, held, "gone"]
    assert transcript(desk, "c0")[-1] == ("operator", "We are back.")


def test_notes_follow_the_conversation_and_stay_private(desk, services):
    first = say(desk, HUMAN)
    notes.add_note(services, ANA, first.review_id, "Owes us money")
    decide(desk, first.review_id, "respond", "Done.")
    (note,) = notes.list_notes(services, BEN, review_of(desk, say(desk, HUMAN)))
    assert (note.author, note.text) == ("ana", "Owes us money")
    assert "Owes" not in str(transcript(desk))
    for action in (notes.add_note, claims.assign, claims.set_priority):
        with pytest.raises(NotFoundError):
            action(services, OUTSIDER, first.review_id, "high")


def test_canned_replies_belong_to_a_client_or_to_all(services):
    shared = canned.add_canned(services, ANA, None, "Hello", "Hi {name}, {operator} here.")
    own = canned.add_canned(services, ANA, "acme", "Bye", "Bye.")
    assert canned.list_canned(services, OUTSIDER, "other") == [shared]
    assert canned.unfilled(shared.filled({"operator": "ana"})) == "{name}"
    with pytest.raises(ConflictError):
        canned.add_canned(services, ANA, "acme", "hello", "Again")
    with pytest.raises(InvalidError, match=r"\{nmae\} is not a placeholder"):
        canned.add_canned(services, ANA, "acme", "Typo", "Hi {nmae}")
    with pytest.raises(ForbiddenError):
        canned.delete_canned(services, OUTSIDER, shared.id)
    with pytest.raises(NotFoundError):
        canned.delete_canned(services, OUTSIDER, own.id)
    canned.delete_canned(services, ANA, own.id)
    assert canned.list_canned(services, ANA, "acme") == [shared]


def test_similar_cases_are_people_s_answers_to_the_same_matter(desk, services):
    for name, asked, kind, text in (
        ("a", "Can we run it on our own servers?", "respond", "Cloud only."),
        ("b", "Does it integrate with SAP?", "respond", "No SAP."),
        ("c", "Can we run it on our own server?", "approve", None),
        ("d", HUMAN, "respond", "Hello!"),
    ):
        review_id = say(desk, asked, name).review_id or say(desk, "yes", name).review_id
        decide(desk, review_id, kind, text)
    precedents.embed_precedents(services)

    def answers(text, client="acme"):
        turn = say(desk, text, text, client)
        review = review_of(desk, turn if turn.review_id else say(desk, "yes", text, client))
        return [one.answer for one in precedents.find_precedents(services, ANA, review)]

    assert answers("Can we host it on our own servers?") == ["Cloud only."]
    assert answers(HUMAN) == []
    assert answers(f"{HUMAN}: can we run it on our own servers?", "other") == []
