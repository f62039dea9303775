from hypothesis import given
from hypothesis import strategies as st

from core.whatsapp.shaping import length, read_button, shape, split


@given(st.text("ab .\n😀", max_size=200), st.integers(4, 40))
def test_pieces_fit_and_lose_only_white_space(text, limit):
    pieces = split(text, limit)
    assert all(0 < length(piece) <= limit and piece == piece.strip() for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


def test_a_paragraph_is_a_better_place_than_a_later_word():
    assert split("One two three.\n\nFour five six seven", 24) == [
        "One two three.",
        "Four five six seven",
    ]


def test_buttons_go_under_the_last_piece_and_say_the_whole_choice():
    *before, last = shape(7, "word " * 1_100, ["Yes", "A choice with a long name"])
    buttons = [one["reply"] for one in last["interactive"]["action"]["buttons"]]
    assert {one["type"] for one in before} == {"text"}
    assert length(last["interactive"]["body"]["text"]) <= 1_024
    assert [one["title"] for one in buttons] == ["Yes", "A choice with a lon…"]
    assert read_button(buttons[1]["id"]) == (7, "A choice with a long name")


def test_four_to_ten_choices_become_a_list():
    hours = [f"{hour}:00" for hour in range(10, 20)]
    action = shape(7, "When?", hours)[0]["interactive"]["action"]
    assert action["button"] == "10:00, 11:00, 12:00…"
    assert [read_button(row["id"]) for row in action["sections"][0]["rows"]] == [
        (7, hour) for hour in hours
    ]


def test_choices_that_cannot_all_be_buttons_leave_the_text_alone():
    for choices in (list("abcdefghijk"), ["x" * 30 + "1", "x" * 30 + "2"], ["x" * 300], [" "]):
        assert [one["type"] for one in shape(1, "Which?", choices)] == ["text"]
