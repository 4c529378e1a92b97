"""What a style's techniques cost, and how many a runner starts with."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.text import msg, titled
from rules.engine.building.findings import Finding
from rules.engine.character.sheet import Sheet
from rules.engine.content.possessions import Possession

MARTIAL_ART, TECHNIQUE = "martial-art", "technique"
MOST_STYLES, MOST_TECHNIQUES = 1, 5


def technique_karma(sheet: Sheet, item: Possession) -> int:
    """One technique comes with its style. It goes by name, so that the order of purchase never matters."""
    names = (each.entry.name for each in sheet.build.owned(TECHNIQUE) if each.host == item.host)
    return 0 if item.host and min(names, default=item.entry.name) == item.entry.name else item.karma


def martial_art_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    possessions = sheet.build.possessions
    styles = [key for key, item in possessions.items() if item.entry.kind == MARTIAL_ART]
    learnt = Counter(item.host for item in sheet.build.owned(TECHNIQUE))
    finding = partial(Finding, rule=gear_rules.cites["martial-arts"], step="qualities", remedy=msg("Remove one"))
    for host, count in learnt.items():
        if count > 1 and host in possessions and host not in styles:
            message = titled(possessions[host].label, msg("teaches one technique only"))
            yield finding(code="trick", subject=f"possession:{host}", message=message, size=count - 1)
    if not sheet.build.is_draft:
        return
    subject = f"kind:{MARTIAL_ART}"
    if len(styles) > MOST_STYLES:
        message = msg("A runner starts with one martial art at most")
        yield finding(code="styles", subject=subject, message=message, size=len(styles))
    if (count := sum(learnt[key] for key in styles)) > MOST_TECHNIQUES:
        message = msg("A runner starts with %(most)s techniques at most", most=MOST_TECHNIQUES)
        yield finding(code="techniques", subject=subject, message=message, size=count)
