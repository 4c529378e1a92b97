import pytest

from rules.all_systems.requirements import Candidate
from rules.engine.content.requirements import AllOf, AnyOf, HasTrait, IsMetatype, Not, Owns, read_requires
from tests.rules.helpers import sr5_sheet

ELF, HUMAN, MAGIC, KATANA = IsMetatype("elf"), IsMetatype("human"), HasTrait("magic"), Owns("weapon.katana")


def test_the_stored_form_is_all_of_several_choices():
    read = read_requires(("metatype:elf|magic", "weapon.katana"))
    assert read == AllOf((AnyOf((ELF, MAGIC)), AnyOf((KATANA,))))


@pytest.mark.parametrize(
    ("requirement", "cause"),
    [
        (AllOf(()), ""),
        (AllOf((HUMAN, KATANA, Not(MAGIC))), ""),
        (AllOf((HUMAN, MAGIC, ELF)), "needs Magic"),
        (AnyOf((ELF, MAGIC)), "needs one of Elf, Magic"),
        (AnyOf((ELF, AllOf((HUMAN, Not(MAGIC))))), ""),
        (Not(AnyOf((ELF, KATANA))), "does not go with Katana"),
        (Not(AllOf((ELF, KATANA))), ""),
        (Owns("table.gone"), "needs table.gone"),
    ],
)
def test_a_mundane_human_with_a_katana(requirement, cause):
    candidate = Candidate(sr5_sheet(), owned={"weapon.katana"}, traits={"mundane"})
    assert str(candidate.why_not(requirement)) == cause
