import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.pacing.turnstile import Turnstile

FOR_EVER = 600


def follow(turnstile):
    inside = threading.Event()

    def enter():
        with turnstile.passing():
            inside.set()

    threading.Thread(target=enter, daemon=True).start()
    return inside


def test_the_next_waits_until_the_one_inside_leaves():
    turnstile = Turnstile(FOR_EVER)
    with turnstile.passing() as leave:
        second = follow(turnstile)
        assert not second.wait(0.1)
        leave()
        assert second.wait(10)


def test_one_that_stays_holds_nobody_up_for_long():
    turnstile = Turnstile(0.01)
    with turnstile.passing():
        assert follow(turnstile).wait(10)


def test_one_that_fails_has_left():
    turnstile = Turnstile(FOR_EVER)
    with pytest.raises(KeyError), turnstile.passing():
        raise KeyError
    assert follow(turnstile).wait(10)


def test_a_crowd_goes_through_one_at_a_time():
    turnstile, inside = Turnstile(FOR_EVER), []

    def company(number):
        with turnstile.passing():
            inside.append(number)
            threading.Event().wait(0.001)
            return inside.pop(), len(inside)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(company, range(50))) == [(number, 0) for number in range(50)]
