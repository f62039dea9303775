"""The flywheel through the real command and the real server."""

from core.intents.files import write_examples
from tests.server import eventually
from tests.teacher import EXAMPLES, GOLDEN


def test_from_a_rasa_file_to_a_corrected_canary_and_back(server, tmp_path):
    def intents(*arguments):
        return server.cli("intents", *arguments)

    (tmp_path / "nlu.yml").write_bytes(write_examples(EXAMPLES, "yaml"))
    (tmp_path / "golden.csv").write_bytes(write_examples(GOLDEN, "csv"))
    (tmp_path / "empty.csv").touch()
    assert intents("import", "other", tmp_path / "nlu.yml")["added"] == 30
    intents("import", "other", tmp_path / "golden.csv", "--golden")
    refused = server.run("intents", "import", "other", tmp_path / "empty.csv", "--replace")
    assert (refused.returncode, "It is empty" in refused.stderr) == (2, True)
    assert intents("train", "other")["live"]

    turn = server.say("a", "The strings snapped", "other")
    address = f"/turns/{turn['turn_id']}"
    assert server.api.post(f"{address}/feedback", json={"helpful": False}).status_code == 204
    assert "thumbs_down" in eventually(lambda: intents("queue", "other"))[0]["reasons"]
    assert server.api.post(f"{address}/intent", json={"intent": "nope"}).status_code == 422
    assert server.api.post(f"{address}/intent", json={"intent": "refund"}).status_code == 200
    assert server.say("b", "the strings snapped!", "other")["intent"] == "refund"

    trained = intents("train", "other")
    assert (trained["live"], trained["examples"], trained["comparison"]["passed"]) == (
        False,
        31,
        True,
    )
    intents("canary", "other", 2, "--share", 0.5)
    intents("promote", "other", 2)
    assert server.say("c", "Where is my order?", "other")["model_version"] == 2
    assert intents("rollback", "other") == {"live": 1}
    assert intents("export", "other", tmp_path / "all.xlsx") == {"examples": 34}
    assert intents("import", "other", tmp_path / "all.xlsx")["duplicates"] == 34
