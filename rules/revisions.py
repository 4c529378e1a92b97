"""`python -m rules.revisions` records the entries that have changed, so that the change reaches their owners."""

from rules.engine.catalogue.revisions import FILE, unrecorded
from rules.systems import SYSTEMS


def new_lines() -> list[str]:
    return unrecorded({key: system.content.library.entries for key, system in SYSTEMS.items()})


if __name__ == "__main__":
    lines = new_lines()
    with FILE.open("a", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
