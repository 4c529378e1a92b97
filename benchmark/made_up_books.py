"""Data files in Chummer's format, as many and as large as its own, for a machine that lacks those."""

from collections import defaultdict
from uuid import UUID

from rules.files.books.source.folder import CORE, FRENCH, NEEDED

_BOOKS = 62
_WORDS = ("Arc", "Burrow", "Cinder", "Drift", "Ember", "Flint", "Gale", "Harbor", "Ivory", "Jet", "Knot")
_BONUS = (
    "<bonus><specificskill><name>Perception</name><bonus>1</bonus></specificskill>"
    "<limitmodifier><limit>Social</limit><value>1</value><condition>Seen</condition></limitmodifier></bonus>"
)
_SOLD = "<avail>(Rating * 2)R</avail><cost>Rating * 250 + 100</cost><rating>6</rating>"
_GUN = (
    "<type>Ranged</type><conceal>0</conceal><accuracy>5</accuracy><damage>8P</damage><ap>-1</ap><mode>SA/BF</mode>"
    "<rc>0</rc><ammo>15(c)</ammo><avail>6R</avail><cost>700</cost><useskill>Pistols</useskill>"
    "<range>Heavy Pistols</range><accessorymounts><mount>Top</mount><mount>Barrel</mount></accessorymounts>"
)
_VEHICLE = (
    "<accel>2</accel><armor>6</armor><body>11</body><handling>4/3</handling><pilot>1</pilot><sensor>2</sensor>"
    "<speed>3</speed><seats>4</seats><avail>4</avail><cost>16000</cost>"
)
_ARMOUR = "<armor>9</armor><armorcapacity>9</armorcapacity><avail>4</avail><cost>900</cost>"
_SPELL = (
    "<category>Combat</category><damage>P</damage><descriptor>Direct</descriptor><duration>I</duration><dv>F-3</dv>"
    "<range>LOS</range><type>M</type>"
)
# A file, a list, a record's tag, how many there are, and their figures. Every third record has bonuses too.
_LISTS = (
    ("qualities", "qualities", "quality", 1200, "<karma>5</karma><category>Positive</category>"),
    ("weapons", "weapons", "weapon", 640, _GUN),
    ("weapons", "accessories", "accessory", 150, f"<mount>Top</mount><accuracy>1</accuracy>{_SOLD}"),
    ("armor", "armors", "armor", 270, _ARMOUR),
    ("cyberware", "cyberwares", "cyberware", 360, f"<ess>Rating * 0.1</ess><capacity>[1]</capacity>{_SOLD}"),
    ("bioware", "biowares", "bioware", 220, f"<ess>Rating * 0.2</ess><capacity>0</capacity>{_SOLD}"),
    ("gear", "gears", "gear", 1900, _SOLD),
    ("vehicles", "vehicles", "vehicle", 600, _VEHICLE),
    ("spells", "spells", "spell", 600, _SPELL),
    ("powers", "powers", "power", 120, "<points>0.5</points><levels>False</levels>"),
)  # fmt: skip
# Chummer's files are indented, and have fields that are not read.
_UNREAD = "\n      <unread>False</unread>" * 22


def made_up_files() -> dict[str, bytes]:
    codes = [f"B{number}" for number in range(_BOOKS)]
    books = "".join(f"<book><name>Book {code}</name><code>{code}</code></book>" for code in (CORE, *codes))
    files: dict[str, str] = dict.fromkeys(NEEDED, "") | {"books": f"<books>{books}</books>"}
    french: dict[str, str] = defaultdict(str)
    for file, listed, tag, count, figures in _LISTS:
        rows, translated = [], []
        for number in range(count):
            word = _WORDS[number % len(_WORDS)]
            named = f"<id>{UUID(int=number)}</id><name>{word} {tag} {number}</name>"
            category = "" if "<category>" in figures else f"<category>{word} {listed}</category>"
            source = f"<source>{codes[number % _BOOKS]}</source><page>{1 + number % 200}</page>"
            rows.append(f"<{tag}>{named}{category}{figures}{'' if number % 3 else _BONUS}{source}{_UNREAD}</{tag}>")
            translated.append(f"<{tag}>{named}<translate>{word} numéro {number}</translate></{tag}>")
        files[file] += f"<{listed}>{''.join(rows)}</{listed}>"
        french[file] += f"<{listed}>{''.join(translated)}</{listed}>"
    files[FRENCH] = "".join(f'<chummer file="{file}.xml">{lists}</chummer>' for file, lists in french.items())
    return {f"{name}.xml": f"<chummer>{text}</chummer>".encode() for name, text in files.items()}
