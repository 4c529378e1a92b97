"""The operations that a decker can try on a host (MAT-6, MX-8, MX-23)."""

from dataclasses import dataclass

from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.text import Label, msg
from rules.core.turns import COMPLEX, SIMPLE
from rules.sr3.deck import ON_LINE
from rules.sr3.matrix import link
from rules.sr3.matrix.rolls import FREE

BY_SUBSYSTEM, FIVE_STEPS = "subsystem-checks", "five-step-run"
FILE, OPENED, DECRYPTED, TAKEN, SEARCH = (
    ON_LINE + name for name in ("file", "opened", "decrypted", "taken:", "search:")
)


@dataclass(frozen=True, slots=True)
class Operation:
    name: Label
    subsystem: str
    utility: str
    size: int
    searches: int = 0
    """The successes that it must gather."""


# fmt: off
OPERATIONS = {
    "grid": Operation(msg("Log on to the grid"), "access", "deception", COMPLEX),
    "logon": Operation(msg("Log on"), "access", "deception", COMPLEX),
    "locate-file": Operation(msg("Find a file"), "index", "browse", COMPLEX, 5),
    "open": Operation(msg("Open the file"), "access", "deception", SIMPLE),
    "download": Operation(msg("Download"), "files", "read-write", SIMPLE),
    "logoff": Operation(msg("Log off"), "access", "deception", COMPLEX),
    "upload": Operation(msg("Upload"), "files", "read-write", SIMPLE),
    "edit-file": Operation(msg("Edit a file"), "files", "read-write", SIMPLE),
    "decrypt": Operation(msg("Decrypt"), "files", "decrypt", SIMPLE),
    "locate-slave": Operation(msg("Find a slave"), "index", "browse", COMPLEX, 3),
    "locate-node": Operation(msg("Find an access node"), "index", "browse", COMPLEX, 5),
    "locate-ic": Operation(msg("Find IC"), "index", "analyze", COMPLEX),
    "locate-decker": Operation(msg("Find a decker"), "index", "scanner", COMPLEX),
    "analyze-host": Operation(msg("Analyze the host"), "control", "analyze", COMPLEX),
    "analyze-security": Operation(msg("Analyze security"), "control", "analyze", SIMPLE),
    "analyze-icon": Operation(msg("Analyze IC or an icon"), "control", "analyze", FREE),
    "control-slave": Operation(msg("Control a slave"), "slave", "spoof", COMPLEX),
    "edit-slave": Operation(msg("Edit a slave"), "slave", "spoof", COMPLEX),
    "monitor-slave": Operation(msg("Monitor a slave"), "slave", "spoof", SIMPLE),
    "call": Operation(msg("Make or tap a call"), "files", "commlink", COMPLEX),
    "other": Operation(msg("Something else"), "control", "", SIMPLE),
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
    state, rules = sheet.build.state, sheet.rules
    if link.INSIDE not in state:
        return ["grid" if link.GRID_AHEAD in state else "logon"]
    closed = {"grid": True, "logon": True, "open": not rules.on(FIVE_STEPS), "other": not rules.on(BY_SUBSYSTEM)}
    return [key for key in OPERATIONS if not closed.get(key)]


def next_steps(sheet: Sheet) -> list[str]:
    """What a plain theft would do now."""
    state = sheet.build.state
    if link.INSIDE not in state:
        return open_to(sheet)
    if FILE not in state:
        return ["locate-file", "logoff"]
    return ["open" if sheet.rules.on(FIVE_STEPS) and OPENED not in state else "download", "logoff"]


def why_not_yet(run: Run, key: str) -> Label:
    sheet = run.sheet()
    state = sheet.build.state
    if key in ("open", "download") and FILE not in state:
        return msg("Find a file first.")
    if key == "download" and sheet.rules.on(FIVE_STEPS) and OPENED not in state:
        return msg("By house rule, the file must be opened first.")
    is_held = key == "logoff" and link.holders(sheet.build, run.builds, run.rules)
    return msg("Black IC holds the icon: fight it, or jack out.") if is_held else ""
