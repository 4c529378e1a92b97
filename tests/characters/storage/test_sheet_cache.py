from tests.cast import fresh


def test_a_sheet_is_reused_until_the_build_or_the_rules_change(cast):
    first = fresh(cast.runner)
    dice = first.usual_roll("skill:dodge").dice
    assert fresh(cast.runner).sheet is first.sheet
    cast.owner.do("damage", cast.runner, key="physical", boxes=6)
    hurt = fresh(cast.runner)
    assert hurt.usual_roll("skill:dodge").dice < dice
    cast.table.house_rules = {"three-special-attributes": True}
    cast.table.save(update_fields=["house_rules"])
    assert fresh(cast.runner).sheet.rules.on("three-special-attributes")
