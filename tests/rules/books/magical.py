"""A made-up book of magic."""

from functools import cache

from tests.rules.books.made_up import rules_with


def _list(tag, item, *rows):
    """Each row is a name and the rest of its XML."""
    written = (f"<{item}><id>{name}</id><name>{name}</name>{rest}<source>TB</source></{item}>" for name, rest in rows)
    return f"<{tag}>{''.join(written)}</{tag}>"


def _tags(**texts):
    return "".join(f"<{tag}>{text}</{tag}>" for tag, text in texts.items())


def _quality(name, bonus="", karma=5):
    return name, _tags(karma=karma, category="Positive", bonus=bonus)


def _spell(name, category, descriptor, reach="LOS", damage="0", dv="F-1"):
    return name, _tags(
        category=category, descriptor=descriptor, range=reach, damage=damage, dv=dv, type="M", duration="I"
    )


def _choice(name, bonus, more=""):
    return f"<choice{more}>{_tags(name=name, bonus=bonus)}</choice>"


def _dice(skill):
    return _tags(specificskill=_tags(name=skill, bonus=2))


def _core(item, name):
    return f"<{item}><id>{name}</id><name>{name}</name><source>SR5</source></{item}>"


_WAY = _tags(adeptwayrequires="<required><oneof><quality>The Warrior's Way</quality></oneof></required>")
_BODY = {f"{key}min": 3 for key in ("bod", "agi", "rea", "str", "cha", "int", "log", "wil", "edg")}
_SINGLE = _tags(descriptor="Direct,NOT(Area)", val=2)
# fmt: off
FILES = {
    "qualities": _list("qualities", "quality",
        _quality("The Warrior's Way", _tags(focusbindingkarmacost=_tags(name="Weapon Focus", val=-2))
                 + _tags(focusbindingkarmacost=_tags(name="Qi Focus", val=-2,
                                                     extracontains="Improved Ability (skill) (Blades)")), 20),
        _quality("Wide Way", "<magicianswaydiscount/>", 20),
        _quality("Chrome Way", "<burnoutsway/>", 15),
        _quality("Spite", _tags(spelldescriptordamage=_SINGLE, spelldescriptordrain=_SINGLE)),
        _quality("Bookworm",
                 '<freespells skill="Spellcasting"/><newspellkarmacost type="Spells">-1</newspellkarmacost>'),
        _quality("Narrow", "<limitspellcategory/><limitspiritcategory/>"),
        _quality("Smooth", '<fadingvalue specific="Editor">-2</fadingvalue>'),
        _quality("Seeker", "<selectmentorspirit/>"),
        _quality("Patron", "<selectparagon/>"),
        _quality("Dabbler", "<enableattribute><name>MAG</name></enableattribute><unlockskills>Sorcery</unlockskills>"
                 "<enabletab><name>magician</name></enabletab>"),
        _quality("Bitten", "<enableattribute><name>MAG</name></enableattribute>"
                 "<enabletab><name>critter</name></enabletab>"
                 '<critterpowers><power rating="2">Hide</power></critterpowers>'
                 "<limitcritterpowercategory>Infected</limitcritterpowercategory>"
                 '<optionalpowers><optionalpower select="Smell">Keen</optionalpower></optionalpowers>'),
    ),
    "spells": _list("spells", "spell",
        _spell("Jab", "Combat", "Direct", damage="P"),
        _spell("Jab All", "Combat", "Direct, Area", "LOS (A)", "S"),
        _spell("Soothe", "Health", "", "T", dv="F"),
        _spell("Attune", "Rituals", "Adept", "Special", dv="Special"),
    ),
    "powers": _list("powers", "power",
        ("Stone Fist", _tags(points=1, levels="True", maxlevels=3, extrapointcost=0.5, adeptway=0.5) + _WAY),
        ("One Trick", _tags(points=1, bonus='<selectspell/><unlockskills name="Spellcasting">Name</unlockskills>')),
        ("Cat Feet", _tags(points=0.5, levels="True", adeptway=0.25, bonus=_tags(dodge="Rating"))),
    ).replace("</powers>", _core("power", "Improved Ability (skill)") + "</powers>")
    + _list("enhancements", "enhancement", ("Flourish", "")),
    "metamagic": _list("metamagics", "metamagic", ("Stillness", _tags(adept="True", magician="False")))
    + _list("arts", "art", ("Scrying", "")),
    "mentors": _list("mentors", "mentor", ("Heron", _tags(bonus=_tags(composure=1), choices=(
        _choice("Swims well", _dice("Swimming")) + _choice("Hides well", _dice("Sneaking"))
        + _choice("Magician: health", _tags(spellcategory=_tags(name="Health", val=2)), ' set="2"')
        + _choice("Adept: feet", _tags(specificpower=_tags(name="Cat Feet", val=2)), ' set="2"')))),
        ("Otter", _tags(choices=_choice("Magician: is liked by fish", "") + _choice("Adept: able", _tags(
            specificpower=_tags(name="Improved Ability (skill)", val=1,
                                bonusoverride='<selectskill limittoskill="Swimming,Diving"/>'))))),
    ),
    "paragons": _list("mentors", "mentor", ("Wall", _tags(bonus=_tags(livingpersona=_tags(firewall=1))))),
    "traditions": _list("traditions", "tradition",
        ("Tidal", _tags(drain="{WIL} + {INT}", bonus=_tags(drainresist=1),
                        spirits=_tags(spiritcombat="Spirit of Water", spirithealth="Reed Spirit"))),
    ) + _list("spirits", "spirit", ("Reed Spirit", _tags(bod="F+2", agi="F-9", rea="F", int="F", ini="(F*2)+1",
                                                        powers="<power>Keen</power>"))),
    "critterpowers": _list("powers", "power",
        ("Hide", _tags(category="Mundane", rating="True", bonus=_tags(armor="Rating"))),
        ("Keen", _tags(category="Mundane", bonus="<selecttext/>")),
        ("Spikes", _tags(category="Infected", karma=6)),
    ),
    "critters": _list("metatypes", "metatype",
        ("Bog Hound", _tags(category="Beasts", **_BODY, run="8/0/0", bonus=_tags(initiativepass=1),
            skills='<skill rating="6">Unarmed Combat</skill>',
            powers='<power rating="4">Hide</power><power select="Bite: DV (STR+2)P, AP -1">Natural Weapon</power>')),
        ("Mist", _tags(category="Spirits", **_BODY | {"bodmin": "F+(F/2)-1"}, inimin="(F*2)+3")),
        ("Blot", _tags(category="Beasts", bodmin="lots")),
    ),
}
# fmt: on


@cache
def magic_rules(system="sr5"):
    return rules_with(system, **FILES)
