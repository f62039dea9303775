import csv

from tests.needs import public_data
from tests.server import Server


def test_clients_made_from_public_data_answer_their_real_questions(tmp_path):
    banking, covid = public_data("banking77"), public_data("covid_faq")

    def rows(path, step):
        with path.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))[::step]

    with Server(tmp_path / "home") as server:
        server.cli("client", "create", "bank", "--template", "blank")
        server.cli("intents", "import", "bank", banking / "train_10shot.csv")
        server.cli("intents", "train", "bank")
        server.cli("client", "create", "health", "--template", "blank")
        server.cli("knowledge", "import", "health", covid / "faq.csv")

        asked = list(enumerate(rows(banking / "test.csv", 30)))
        right = [server.say(n, row["text"], "bank")["intent"] == row["intent"] for n, row in asked]
        asked = list(enumerate(rows(covid / "queries.csv", 3)))
        cited = [
            [one["id"] for one in server.say(n, row["text"], "health")["citations"]]
            == [row["faq_id"]]
            for n, row in asked
        ]
    assert sum(right) > 0.75 * len(right)
    assert sum(cited) > 0.4 * len(cited)
