"""The settings of the chat on a client's website."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from core.config.field_types import Count, Line, Number, Section, Text, Translated
from core.config.opening_questions import tidy_opener, tidy_page


def _colour(typed: str) -> str:
    if not (found := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", typed.lower())):
        raise ValueError("Write a colour as six hex digits, such as #0f766e")
    return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])


class Widget(Section):
    enabled: bool = Field(
        True, title="Show the widget", description="When off, the script draws nothing."
    )
    title: Annotated[Text, StringConstraints(max_length=60)] = Field(
        "", title="Title", description="At the top of the chat. Empty uses the client's name."
    )
    greeting: Translated = Field(
        "", title="Greeting", description="What the chat opens with. Empty uses the usual one."
    )
    color: Annotated[Text, AfterValidator(_colour)] = Field(
        "#0f766e", title="Colour", description="Of the button, the header and the visitor's words."
    )
    theme: Literal["light", "dark", "auto"] = Field(
        "light", title="Theme", description="auto follows the visitor's device."
    )
    side: Literal["right", "left"] = Field(
        "right", title="Side", description="The bottom corner that the widget sits in."
    )
    hidden_on: list[Annotated[Line, AfterValidator(tidy_page)]] = Field(
        [],
        max_length=100,
        title="Hidden on",
        description="Pages without the widget, such as /checkout/*.",
    )
    form: Literal["auto", "demo", "email", "off"] = Field(
        "auto",
        title="Contact form",
        description="auto offers a demo if the client has an intent for one, and else takes an "
        "email address.",
    )
    require_consent: bool = Field(
        False,
        title="Wait for consent",
        description="Nothing about a visitor who has not written is stored until the page gives "
        "consent.",
    )
    openers: list[Annotated[Line, AfterValidator(tidy_opener)]] = Field(
        [],
        max_length=100,
        title="Opening questions",
        description="Each is sent with one click, and may have rules, as in “How much? | page: "
        "/pricing, /plans/* | visitor: size>50, returning | language: en”. Any page must fit, and "
        "every rule on the visitor: a profile field, alone or with =, !=, <, <=, > or >=.",
    )
    openers_shown: Count = Field(
        3, ge=0, le=5, title="Opening questions shown", description="0 shows none."
    )
    openers_from_knowledge: bool = Field(
        True,
        title="Fill up from the knowledge base",
        description="Places that are left go to its questions that are nearest to the page.",
    )
    follow_ups: Count = Field(
        2,
        ge=0,
        le=4,
        title="Follow-up questions",
        description="Offered after an answer. 0 offers none.",
    )
    invite_after_seconds: Number = Field(
        8,
        ge=0,
        le=3600,
        title="Invite after (s)",
        description="The greeting and opening questions pop up after this long on a page. "
        "0 is never.",
    )
    invite_at_scroll: Count = Field(
        0,
        ge=0,
        le=100,
        title="Invite at scroll (%)",
        description="They also pop up this far down a page. 0 is never.",
    )
    invite_on_exit: bool = Field(
        False,
        title="Invite on leaving",
        description="They also pop up when the pointer leaves through the top of the window.",
    )
    invite_from_page: Count = Field(
        1,
        ge=1,
        le=100,
        title="Invite from page",
        description="2 leaves a visitor alone on the first page of a visit.",
    )
    invites_per_visit: Count = Field(
        2, ge=0, le=100, title="Invitations per visit", description="0 never invites."
    )
    invite_pause_hours: Number = Field(
        24,
        ge=0,
        le=8760,
        title="Pause after a dismissal (h)",
        description="A visitor who closes the invitation gets no other for this long.",
    )
    invite_on_phones: bool = Field(
        False, title="Invite on phones", description="There it covers much of the page."
    )
    messages_per_minute: Count = Field(
        20,
        ge=1,
        le=10_000,
        title="Messages a minute",
        description="For one visitor. One IP address may send 3 times as many, and a whole site "
        "60 times.",
    )
