"""Runs only against an endpoint that you name: TEST_MODEL_URL and TEST_MODEL."""

import os
from contextlib import closing

import pytest

from core.accounts.access import SYSTEM
from core.conversations.intake import Incoming
from core.settings import Settings
from graphs.desk import Desk
from graphs.routing.chat import send_message
from tests.visitor import PRICE, configure


@pytest.mark.skipif(
    "TEST_MODEL_URL" not in os.environ, reason="Needs TEST_MODEL_URL and TEST_MODEL."
)
def test_a_real_server_streams_the_reply(home):
    url, name = os.environ["TEST_MODEL_URL"], os.environ["TEST_MODEL"]
    pieces = []
    with closing(Desk(Settings(home=home, openai_base_url=url, model=name))) as desk:
        configure(desk.services, "answers.timeout_seconds", 120)
        turn = send_message(desk, SYSTEM, "acme", Incoming("c", PRICE), pieces.append)
    assert len(pieces) > 1
    assert turn.reply.startswith("".join(pieces).strip())
