"""A place in the order of a fight, as one viewer may see it."""

from dataclasses import dataclass

from characters.access import Viewer
from characters.play.fighters import Fighter
from characters.presenters.sheet_view import SheetView, sheet_view
from rules.engine.base.text import Label
from rules.engine.play import turns


@dataclass(frozen=True, slots=True)
class FighterView:
    sheet: SheetView
    score: int | None
    """None until it has rolled."""
    is_due: bool
    must_roll: bool
    has_seized: bool
    mode: str
    """The key of where it acts from. This and `acts_from` are empty in the body, and if its sheet is concealed."""
    acts_from: Label
    initiative: Label
    """What it rolls, for a viewer who may roll for it."""

    @property
    def has_rolled(self) -> bool:
        return self.score is not None


def fighter_view(fighter: Fighter, viewer: Viewer) -> FighterView:
    runner = fighter.runner
    sheet = sheet_view(runner, viewer)
    return FighterView(
        sheet=sheet,
        score=fighter.score.value if fighter.score else None,
        is_due=fighter.is_due,
        must_roll=fighter.must_roll,
        has_seized=fighter.has_seized,
        mode=turns.MODE.of(runner.build) if sheet.is_open else "",
        acts_from=fighter.acts_from if sheet.is_open else "",
        initiative=fighter.initiative.notation if viewer.sees_private(runner.character) else "",
    )
