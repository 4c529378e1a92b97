"""The parts of the Advancement protocol that SR5 and SRA answer alike."""

from rules.engine.character.build import Build
from rules.sr5_sra.building import selling


class Sr5SraAdvancement:
    sale_fields = staticmethod(selling.sale_fields)
    sale_share = staticmethod(selling.sale_share)

    def earned(self, build: Build, karma: int) -> Build:
        return build
