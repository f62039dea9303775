import json

import pytest

from core.accounts.access import SYSTEM
from core.errors import UnavailableError
from core.reviews.translating import language_of, translate
from core.usage.metering import read_statement
from tests.endpoint import answers, streams
from tests.llm.test_wording import worded_by


def test_a_translation_is_charged_and_a_changed_number_is_pointed_out(home):
    with worded_by(home, streams("Cela coûte 80 $."), answers(500, "{}")) as (desk, model):
        asking = (desk.services, SYSTEM, desk.chat, "acme", ["It costs $8."], language_of("Où ?"))
        (found,) = translate(*asking)
        assert (found.text, found.differing) == ("Cela coûte 80 $.", ["8", "80"])
        task, text = json.loads(model.requests[0][2])["messages"]
        assert "“Où ?”" in task["content"]
        assert text == {"role": "user", "content": "It costs $8."}
        assert read_statement(desk.services, SYSTEM, "acme", 1).usage[0].agent == "translation"
        with pytest.raises(UnavailableError, match=r"Not translated.*HTTP 500"):
            translate(*asking)
