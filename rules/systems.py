"""The game systems that the product plays."""

from rules.core.catalogue import check_catalogue
from rules.core.system import System
from rules.core.text import msg
from rules.core.typed import read_name
from rules.sr3.system import Sr3
from rules.sr5.system import Sr5
from rules.sra.system import Sra

DEFAULT_SYSTEM: System = Sra()
SYSTEMS: dict[str, System] = {system.key: system for system in (DEFAULT_SYSTEM, Sr5(), Sr3())}

for _system in SYSTEMS.values():
    check_catalogue(_system)


def find_system(name: object) -> System:
    return read_name(name, SYSTEMS, msg("game system"))
