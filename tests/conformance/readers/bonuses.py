"""Puts an entry's effects beside Chummer's bonuses. Each reader takes an element, and yields `(ours, Chummer's)`."""

from dataclasses import dataclass, field

from rules.engine.character.bonus import bonuses_of
from rules.engine.content.possessions import Possession
from rules.sr5.content.definitions import ATTRIBUTES
from rules.sr5_sra.sheet.learning import SCHOOLING
from tests.conformance.readers import figures
from tests.conformance.readers.arithmetic import calculate, for_rating
from tests.conformance.readers.shelves import entry_named
from tests.rules.helpers import SR5

BLOCKS = ("bonus", "firstlevelbonus", "wirelessbonus", "wirelessweaponbonus", "pairbonus", "wirelesspairbonus")
_BY_NAME = {skill.name: skill for skill in SR5.content.library.skills.values() if not skill.is_group}
_KNOWLEDGE = ("Academic", "Interest", "Language", "Professional", "Street")
_VECTORS = ("contact", "ingestion", "inhalation", "injection")


@dataclass
class Held:
    """Our entry at one rating and for one subject, as a block of Chummer's is read against it."""

    item: Possession
    block: object
    read: set = field(default_factory=set)
    """The targets that a reader has asked about."""

    @property
    def bonuses(self):
        return bonuses_of("", self.item)

    def number(self, text):
        rating = max(self.item.rating, 1)
        # Each level of a quality is one more copy of it.
        copies = rating if self.item.entry.kind == "quality" and self.block.tag != "firstlevelbonus" else 1
        return int(calculate(for_rating(text.strip(), rating), Rating=rating)) * copies

    def on(self, *targets, situational=False):
        """Bonuses for different situations are alternatives, so they are not added."""
        self.read.update(targets)
        situational = situational or self.block.tag in ("wirelessbonus", "wirelessweaponbonus")
        found = [b for b in self.bonuses if b.target in targets and bool(b.condition) == situational]
        # Chummer's marks for a bonus that does not stack.
        if self.block.get("unique") or self.block.find("*[@precedence]") is not None:
            found = [bonus for bonus in found if bonus.group]
        values = [bonus.value for bonus in found]
        return max(values, key=abs, default=0) if situational else sum(values)

    def dice(self, skill, *, situational=False):
        group = skill.group.removeprefix("group-")
        return self.on(f"skill:{skill.key}", f"group:{group}", f"category:{skill.category}", situational=situational)


def _plain(target, *, situational=False, less=0):
    def reader(held, element):
        yield held.on(target, situational=situational), held.number(element.text or "1") - less

    return reader


def _parts(**targets):
    def reader(held, element):
        for part in element:
            yield held.on(targets[part.tag]), held.number(part.text)

    return reader


def _category(name):
    return name.removesuffix(" Active").lower()


def _skills_of(name):
    if name in _KNOWLEDGE:
        return [SR5.content.library.skills[name.lower()]]
    return [skill for skill in _BY_NAME.values() if skill.category == _category(name)]


def _dice(skills_named):
    def reader(held, element):
        situational = element.find("condition") is not None
        for skill in skills_named(element.findtext("name")):
            yield held.dice(skill, situational=situational), held.number(element.findtext("bonus"))

    return reader


def _linked(held, element):
    ours = held.on(f"linked:{element.findtext('name')}", situational=element.find("condition") is not None)
    yield ours, held.number(element.findtext("bonus"))


def _attribute(held, element):
    for tag, family in (("val", "attribute"), ("max", "maximum")):
        if text := element.findtext(tag):
            yield held.on(f"{family}:{element.findtext('name')}"), held.number(text)
    if held.block.tag == "wirelesspairbonus":
        yield any(effect.linked for effect in held.item.entry.effects), True


def _select_attribute(held, element):
    element = element.find("selectattribute") if element.tag == "selectattributes" else element
    offered = {each.text for each in element.findall("attribute")} or set(ATTRIBUTES)
    yield set(held.item.entry.subjects), offered - {each.text for each in element.findall("excludeattribute")}
    for tag, family in (("val", "attribute"), ("max", "maximum")):
        if text := element.findtext(tag):
            yield held.on(f"{family}:{held.item.subject}"), held.number(text)


def _offered_skills(held, element):
    entry, skills = held.item.entry, list(_BY_NAME.values())
    categories = [each.text for each in element.findall("skillcategories/category")] or [element.get("skillcategory")]
    attributes = element.get("limittoattribute")
    theirs = {
        skill.key
        for skill in skills
        if (categories == [None] or skill.category in map(_category, categories))
        and (not attributes or skill.attribute in attributes.split(","))
        and skill.name != element.get("excludeskill")
    }
    ours = {s.key for s in skills if not entry.subjects or {s.key, s.category} & set(entry.subjects)}
    yield sorted(ours ^ theirs), []


def _select_skill(held, element):
    item = held.item
    if item.entry.subject == "choice":
        skills = _skills_of(element.get("skillcategory"))
        picks = {subject.rpartition(", ")[2] for subject in item.entry.subjects}
        yield picks, {skill.name for skill in skills}
        yield max(held.dice(skill) for skill in skills), held.number(element.findtext("val"))
        return
    yield from _offered_skills(held, element)
    for tag, family in (("val", "skill"), ("max", "aptitude")):
        if text := element.findtext(tag):
            yield held.on(f"{family}:{item.subject}"), held.number(text)
    if element.find("disablespecializationeffects") is not None:
        yield held.on(f"no_specialization:{item.subject}"), 1
    # What improves a skill by half of its rating does nothing below 1.
    least = item.entry.subject_rating or int(any(effect.improves for effect in item.entry.effects))
    yield least, int(element.get("minimumrating", 0))


def _accuracy(held, element):
    yield from _offered_skills(held, element.find("selectskill"))
    yield held.on(f"accuracy:{held.item.subject}"), held.number(element.findtext("value"))


def _damage(held, element):
    offered = {_BY_NAME[each.text].key for each in element.findall("selectcategory/category")}
    yield set(held.item.entry.subjects), offered
    yield held.on(f"damage:{held.item.subject}"), held.number(element.findtext("bonus"))


def _limit(held, element):
    """We put it on the limit of the skills that Chummer's condition names, where it names any."""
    inherent = f"limit:{element.findtext('limit').lower()}"
    of_skills = [bonus.target for bonus in held.bonuses if bonus.target.startswith("skill_limit:")]
    for target in of_skills or [inherent]:
        ours = held.on(target, situational=True) or (held.on(target) if of_skills else 0)
        yield ours, held.number(element.findtext("value"))


def _resistance(target):
    def reader(held, element):
        sort = element.tag.removesuffix("resist")
        sort = next(sort.removesuffix(vector) for vector in _VECTORS if sort.endswith(vector))
        is_whole = all(held.block.find(f"{sort}{vector}resist") is not None for vector in _VECTORS)
        yield held.on(target, situational=not is_whole), held.number(element.text)

    return reader


def _armour(held, element):
    yield held.on("armour"), held.number(element.text)
    yield any(bonus.group == "skin" for bonus in held.bonuses), element.get("group") == "0"


def _boxes(held, element):
    targets = {"physical": "physical_boxes", "overflow": "overflow_boxes", "threshold": "wound_step"}
    targets |= dict.fromkeys(("thresholdoffset", "sharedthresholdoffset"), "ignored_boxes")
    return _parts(**targets | ({"physical": "half_boxes"} if held.block.tag == "pairbonus" else {}))(held, element)


def _spells(held, element):
    category = f"{element.findtext('name').lower()} spell"
    found = [b.value for b in held.bonuses if b.target == "skill:spellcasting" and b.situation.key == category]
    yield found, [held.number(element.findtext("val"))]


def _sort(name):
    return SCHOOLING if name in ("Academic", "Professional") else _category(name)


def _price(family):
    def reader(held, element):
        yield 100 + 100 * held.on(f"{family}:{_sort(element.findtext('name'))}"), int(element.findtext("val"))

    return reader


def _bar(family):
    return lambda held, element: [(held.on(f"{family}:{_sort(element.text)}"), 1)]


def _soft(held, element):
    target = (
        "activesoft" if element.tag == "activesoft" else "linguasoft" if element.get("skillcategory") else "knowsoft"
    )
    yield held.on(target), held.number(element.findtext("val"))


def _qi(held, element):
    power = element.find("selectpower")
    points = held.number(power.findtext("val")) * float(power.findtext("pointsperlevel"))
    yield (held.item.entry.subject, held.on("lent_quarters") / 4), ("power", points)


def _granted(held, name, rating):
    """A mentor has the effects of what it grants, on the subject that it was taken for or behind a switch."""
    entry = entry_named(name)
    wanted = [b for b in bonuses_of("", Possession(entry=entry, rating=rating, subject="*")) if b.value]
    yield bool(wanted), True
    for bonus in wanted:
        family, _, rest = bonus.target.partition(":")
        families = (f"{family}:", *(["category:"] if family == "skill" else []))
        found = [
            b for b in held.bonuses if (b.target.startswith(families) if rest == "*" else b.target == bonus.target)
        ]
        held.read.update(b.target for b in found)
        yield (bonus.value, bonus.improves) in {(b.value, b.improves) for b in found}, True


READERS = {
    "activesoft": _soft,
    "actiondicepool": lambda held, _: [(held.on("category:technical", situational=True) > 0, True)],
    "addqualities": lambda held, element: _granted(held, element.findtext("addquality"), 0),
    "adeptpowerpoints": _plain("power_points"),
    "accuracy": _plain("weapon:accuracy"),
    "ambidextrous": _plain("ambidextrous"),
    "armor": _armour,
    "blockskillcategorydefaulting": _bar("no_default"),
    "conditionmonitor": _boxes,
    "cyberwaretotalessmultiplier": _plain("cyberware_essence_percent", less=100),
    "damageresistance": _plain("test:resist-damage"),
    "dodge": _plain("test:defence"),
    "initiativepass": _plain("initiative_dice"),
    "judgeintentionsdefense": _plain("test:composure", situational=True),
    "lifestylecost": _plain("lifestyle_percent"),
    "limitmodifier": _limit,
    "livingpersona": _parts(
        attack="matrix:attack",
        sleaze="matrix:sleaze",
        dataprocessing="matrix:data-processing",
        firewall="matrix:firewall",
    ),
    "matrixinitiativediceadd": _plain("matrix_initiative_dice"),
    "memory": _plain("test:memory"),
    "nativelanguagelimit": _plain("native_languages"),
    "notoriety": _plain("notoriety"),
    "reach": _plain("reach"),
    "selectattribute": _select_attribute,
    "selectattributes": _select_attribute,
    "selectpowers": _qi,
    "selectskill": _select_skill,
    "skillattribute": _linked,
    "skillcategory": _dice(_skills_of),
    "skillcategorykarmacostmultiplier": _price("rank_cost"),
    "skillcategorypointcostmultiplier": _price("point_cost"),
    "skillcategoryspecializationkarmacostmultiplier": _price("specialization_cost"),
    "skillgroup": _dice(lambda name: [s for s in _BY_NAME.values() if s.group == f"group-{name.lower()}"]),
    "skillgroupcategorydisable": _bar("no_groups"),
    "skillgroupcategorykarmacostmultiplier": _price("rank_cost"),
    "skillgroupdisablechoice": lambda held, _: [(held.on(f"barred:{held.item.subject}"), 1)],
    "skillsoft": _soft,
    "skillsoftaccess": _plain("skilljack"),
    "skillwire": _plain("skillwires"),
    "smartlink": _plain("smartlink"),
    "sonicresist": _plain("test:resist-damage", situational=True),
    "specificattribute": _attribute,
    "specificpower": lambda held, element: _granted(held, element.findtext("name"), int(element.findtext("val") or 0)),
    "specificskill": _dice(lambda name: [_BY_NAME[name]]),
    "spellcategory": _spells,
    "spelldicepool": lambda held, e: [
        (held.on("skill:spellcasting", situational=True), held.number(e.findtext("val")))
    ],
    "spellresistance": _plain("test:resist-spells"),
    "surprise": _plain("test:surprise"),
    "unarmeddv": _plain("unarmed_damage"),
    "unarmeddvphysical": _plain("unarmed_physical"),
    "unlockskills": lambda held, element: [((held.on("astral_sight"), "Assensing"), (1, element.get("name")))],
    "weaponcategorydv": _damage,
    "weaponskillaccuracy": _accuracy,
    "weaponspecificdice": _plain("weapon:dice"),
    **{f"{limit}limit": _plain(f"limit:{limit}") for limit in ("physical", "mental", "social")},
    **{f"{track}cmrecovery": _plain("test:healing") for track in ("physical", "stun")},
    **{f"{element}armor": _plain("armour", situational=True) for element in ("fire", "cold", "electricity")},
    **{f"{sort}{v}resist": _resistance(f"test:resist-{sort}s") for sort in ("toxin", "pathogen") for v in _VECTORS},
    **{f"{s}{v}immune": _plain(f"immune:{s}s", situational=True) for s in ("toxin", "pathogen") for v in _VECTORS},
}


def _block_differences(item, block):
    held, found = Held(item, block), {}
    for element in block:
        reader = READERS.get(element.tag, lambda *_: [("nothing", "it")])
        for ours, theirs in reader(held, element):
            if ours != theirs:
                found.setdefault(element.tag, f"ours {ours}, Chummer's {theirs}, at rating {item.rating}")
    return found, held.read


def differences(record, items):
    """By tag, the first difference in words. A choice is met if any one of our subjects meets it."""
    blocks = [block for name in BLOCKS for block in record.findall(name)] + record.findall("choices/choice/bonus")
    found, read = {}, set()
    for item in items:
        subjects = item.entry.subjects if item.entry.subject == "choice" else ["*"]
        for block in blocks:
            tries = [_block_differences(item.model_copy(update={"subject": each}), block) for each in subjects]
            found = min((differing for differing, _ in tries), key=len) | found
            read.update(*(targets for _, targets in tries))
    if any(element.tag in READERS for block in blocks for element in block):
        # A piece's own armour is one of its figures.
        own = (effect for effect in items[0].entry.effects if not effect.condition and record.find("armor") is None)
        found |= {f"our {e.target}": "Chummer has no such bonus" for e in own if e.target not in read}
    return found


def of_pair(pair):
    return differences(pair.record, figures.items(pair))
