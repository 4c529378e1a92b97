"""IC that a host has set loose: an icon like its host's, with a rating."""

from dataclasses import replace

from rules.engine.base.text import msg, rated
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.sr3.character_kinds import host
from rules.sr3.sheet.icons import IC_RATING


def sheet_of(build: Build, rules: Ruleset) -> Sheet:
    return replace(host.sheet_of(build, rules), role=rated(msg("Rating"), IC_RATING.of(build)))
