"""Reads the roll form, which serves for a test, a free roll, a move and a card's step."""

from django.http import QueryDict

from characters.forms.answers import answers_in
from characters.models import Audience
from characters.play.prepared_rolls import AUDIENCE
from characters.play.requests import MoveRequest, RollRequest, StepRequest
from rules.engine.base import limits
from rules.engine.base.parsing import read_integer, read_text
from rules.engine.dice.sources import FIELD as DICE


def audience_in(form: QueryDict) -> Audience | None:
    typed = form.get(AUDIENCE.key, "")
    return Audience(str(AUDIENCE.read(typed))) if typed.strip() else None


def roll_request(form: QueryDict) -> RollRequest:
    return RollRequest(
        test=form.get("test", ""),
        answers=answers_in(form, "test", AUDIENCE.key, "open_test", "pin", DICE),
        audience=audience_in(form),
        open_test=read_integer(form["open_test"], 0, limits.ID) if form.get("open_test") else None,
        dice=form.get(DICE, ""),
    )


def step_request(form: QueryDict) -> MoveRequest | StepRequest | None:
    """None if the form is for a roll that is on no card."""
    dice = form.get(DICE, "")
    if card := form.get("card"):
        answers = answers_in(form, "card", "step", DICE)
        return StepRequest(read_integer(card, 0, limits.ID), form.get("step", ""), answers, dice)
    if move := form.get("move"):
        return MoveRequest(read_text(move, 4 * limits.NAME), answers_in(form, "move", DICE), dice)
    return None
