"""The chat model settles close calls, and a what-if never asks it."""

import json
from contextlib import closing, contextmanager

import pytest

from bench.config.replay import what_if
from bench.config.signals import TUNING, read_messages
from core.accounts.access import SYSTEM
from core.services import Services
from core.settings import Settings
from core.signals.trying import try_message
from graphs.desk import Desk
from tests.endpoint import answers, endpoint, streams
from tests.visitor import PRICE, configure, say


@pytest.fixture(scope="module")
def close_call(prepared_home):
    """A message with one unsure signal, which the detector alone does not fire."""
    with closing(Services(Settings(home=prepared_home))) as services:
        for row in read_messages(TUNING):
            weighed = try_message(services, SYSTEM, "acme", None, row["text"]).signals
            unsure = [one for one in weighed if one.unsure]
            if len(unsure) == 1 and all(one.verdict != "fired" for one in weighed):
                return row["text"], unsure[0].found.signal
    pytest.fail("The tuning set has no close call.")


@contextmanager
def asking(home, *script):
    with endpoint(*script) as model:
        settings = Settings(home=home, model="scripted", openai_base_url=f"{model.url}/v1")
        with closing(Desk(settings)) as desk:
            configure(desk.services, "routing.use_model", False)
            configure(desk.services, "answers.use_model", False)
            yield desk, model


def test_its_verdict_counts_with_words_from_the_message_and_holds_in_a_replay(home, close_call):
    message, signal = close_call
    reply = json.dumps({"shown": [{"signal": signal, "words": "never written"}]})
    with asking(home, streams(reply)) as (desk, model):
        say(desk, PRICE, "sure")
        (fired,) = say(desk, message).signals
        assert (fired.signal, fired.by_model) == (signal, True)
        assert all(word in message for said in fired.words for word in said.split())

        replayed = what_if(desk.services, "acme", {"interest.min_similarity": 0.29})
        assert (replayed.turns, replayed.changed, replayed.drifted) == (2, [], 0)
        assert len(model.requests) == 1


def test_the_local_result_stands_when_it_fails(home, close_call):
    with asking(home, answers(200, '{"error": {"message": "down"}}')) as (desk, _):
        turn = say(desk, close_call[0])
        assert (turn.signals, turn.degraded) == ([], [])
