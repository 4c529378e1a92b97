"""The operations that a decker can try on a host (MAT-6, MX-8, MX-23)."""

from dataclasses import dataclass

from rules.engine.base.text import Label, msg
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import CountKey, FlagKey, KeyFamily, TextKey, Until
from rules.engine.play.turns import COMPLEX, SIMPLE
from rules.engine.procedures.replay import CardReplay
from rules.sr3.moves.matrix.rolls import FREE
from rules.sr3.moves.matrix.state import link

BY_SUBSYSTEM, FIVE_STEPS = "subsystem-checks", "five-step-run"
FILE = TextKey("matrix.file", Until.DISCONNECTED)
"""The name of the file that the decker has found, and not yet taken."""
OPENED = FlagKey("matrix.opened", Until.DISCONNECTED)
DECRYPTED = FlagKey("matrix.decrypted", Until.DISCONNECTED)
TAKEN = KeyFamily(FlagKey("matrix.taken:", Until.DISCONNECTED))
"""By a file's name."""
SEARCH = KeyFamily(CountKey("matrix.search:", Until.DISCONNECTED))
"""By operation: the successes gathered so far."""


@dataclass(frozen=True, slots=True)
class MatrixOperation:
    name: Label
    subsystem: str
    utility: str
    size: int
    searches: int = 0
    """The successes that it must gather."""


# fmt: off
OPERATIONS = {
    "grid": MatrixOperation(msg("Log on to the grid"), "access", "deception", COMPLEX),
    "logon": MatrixOperation(msg("Log on"), "access", "deception", COMPLEX),
    "locate-file": MatrixOperation(msg("Find a file"), "index", "browse", COMPLEX, 5),
    "open": MatrixOperation(msg("Open the file"), "access", "deception", SIMPLE),
    "download": MatrixOperation(msg("Download"), "files", "read-write", SIMPLE),
    "logoff": MatrixOperation(msg("Log off"), "access", "deception", COMPLEX),
    "upload": MatrixOperation(msg("Upload"), "files", "read-write", SIMPLE),
    "edit-file": MatrixOperation(msg("Edit a file"), "files", "read-write", SIMPLE),
    "decrypt": MatrixOperation(msg("Decrypt"), "files", "decrypt", SIMPLE),
    "locate-slave": MatrixOperation(msg("Find a slave"), "index", "browse", COMPLEX, 3),
    "locate-node": MatrixOperation(msg("Find an access node"), "index", "browse", COMPLEX, 5),
    "locate-ic": MatrixOperation(msg("Find IC"), "index", "analyze", COMPLEX),
    "locate-decker": MatrixOperation(msg("Find a decker"), "index", "scanner", COMPLEX),
    "analyze-host": MatrixOperation(msg("Analyze the host"), "control", "analyze", COMPLEX),
    "analyze-security": MatrixOperation(msg("Analyze security"), "control", "analyze", SIMPLE),
    "analyze-icon": MatrixOperation(msg("Analyze IC or an icon"), "control", "analyze", FREE),
    "control-slave": MatrixOperation(msg("Control a slave"), "slave", "spoof", COMPLEX),
    "edit-slave": MatrixOperation(msg("Edit a slave"), "slave", "spoof", COMPLEX),
    "monitor-slave": MatrixOperation(msg("Monitor a slave"), "slave", "spoof", SIMPLE),
    "call": MatrixOperation(msg("Make or tap a call"), "files", "commlink", COMPLEX),
    "other": MatrixOperation(msg("Something else"), "control", "", SIMPLE),
}
# fmt: on
UTILITY_FOR = {"access": "deception", "control": "analyze", "index": "browse", "files": "read-write", "slave": "spoof"}
"""By subsystem, for a test that the GM names."""
_UNNAMED = msg("The file")
ANY_FILE = _UNNAMED.key
"""What is found in a host that lists no files."""


def file_label(name: str) -> Label:
    return _UNNAMED if name == ANY_FILE else name


def open_to(sheet: Sheet) -> list[str]:
    build, rules = sheet.build, sheet.rules
    if not link.INSIDE.is_set(build):
        return ["grid" if link.GRID_AHEAD.is_set(build) else "logon"]
    closed = {"grid": True, "logon": True, "open": not rules.on(FIVE_STEPS), "other": not rules.on(BY_SUBSYSTEM)}
    return [key for key in OPERATIONS if not closed.get(key)]


def next_steps(sheet: Sheet) -> list[str]:
    """The operations to offer first: the next step towards stealing a file, and logging off."""
    build = sheet.build
    if not link.INSIDE.is_set(build):
        return open_to(sheet)
    if not FILE.is_set(build):
        return ["locate-file", "logoff"]
    return ["open" if sheet.rules.on(FIVE_STEPS) and not OPENED.is_set(build) else "download", "logoff"]


def why_not_yet(replay: CardReplay, key: str) -> Label:
    sheet = replay.sheet()
    build = sheet.build
    if key in ("open", "download") and not FILE.is_set(build):
        return msg("Find a file first.")
    if key == "download" and sheet.rules.on(FIVE_STEPS) and not OPENED.is_set(build):
        return msg("By house rule, the file must be opened first.")
    is_held = key == "logoff" and link.holders(sheet.build, replay.builds, replay.rules)
    return msg("Black IC holds the icon: fight it, or jack out.") if is_held else ""
