import pytest

from core.config.labels import in_words


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("widget.color: Too long. widget.title: Empty.", "“Colour”: Too long. “Title”: Empty."),
        ("Variant B: routing.clarify_below: Too high.", "Variant B: “Unsure below”: Too high."),
        ("Change commerce.currency first.", "Change “Currency” first."),
        ("signals.big team.weight: Too low.", "“Signal big team: Weight”: Too low."),
    ],
)
def test_an_error_names_settings_as_the_console_does(message, shown):
    assert in_words(message) == shown


@pytest.mark.parametrize(
    "message",
    [
        "acme.yaml, line 3: widget.color: Write a colour.",
        "widget.csv is empty, and so is intents.csv: add rows.",
        "Cannot reach https://cdn.example/widget.color or ana@widget.title.",
        "There is no setting 'widget.colour'. Did you mean 'widget.color'?",
    ],
)
def test_what_has_to_be_found_or_typed_stays(message):
    assert in_words(message) == message
