"""Says what an improvement does, for those that no effect can stand for."""

import re
from collections.abc import Iterator, Mapping

from rules.engine.base.text import Label, format_signed, in_english, joined, msg, qualified, rated
from rules.engine.character.bonus import NO_AMOUNT
from rules.engine.content.entries import Effect
from rules.files.chummer.effects.conditions import in_words, spaced
from rules.files.chummer.save.node import Node
from rules.sr5.content.definitions import ATTRIBUTES

GUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_COST = re.compile(r"(.*?)(karma|point)(?:cost)?(multiplier|minimum|discount)?")


def _each(*rows: tuple[Label, str]) -> dict[str, Label]:
    return {sort: words for words, sorts in rows for sort in sorts.split()}


_BOUGHT = _each(
    (msg("attributes"), "attribute"),
    (msg("active skills"), "activeskill"),
    (msg("knowledge skills"), "knowledgeskill"),
    (msg("skills"), "skillcategory"),
    (msg("skill groups"), "skillgroup skillgroupcategory"),
    (msg("specializations"), "skillcategoryspecialization"),
    (msg("spells"), "newspell"),
    (msg("complex forms"), "newcomplexform"),
    (msg("programs"), "newaiprogram newaiadvancedprogram"),
    (msg("foci"), "focusbinding"),
    (msg("contacts"), "contact"),
)
# Their value is a percentage of the usual figure.
_FACTORS = _each(
    (msg("price of geneware"), "genetechcostmultiplier"),
    (msg("Essence cost of geneware"), "genetechessmultiplier"),
    (msg("Essence cost of basic bioware"), "basicbiowareesscost"),
    (msg("Essence cost of new cyberware"), "cyberwareesscostnonretroactive cyberwaretotalessmultipliernonretroactive"),
    (msg("Essence cost of new bioware"), "biowareesscostnonretroactive biowaretotalessmultipliernonretroactive"),
    (msg("Magic or Resonance lost with Essence"), "specialattburnmultiplier specialatttotalburnmultiplier"),
)
_PERCENTS = _each(
    (msg("walking rate"), "walkmultiplierpercent"),
    (msg("running rate"), "runmultiplierpercent"),
    (msg("sprinting rate"), "sprintbonuspercent"),
    (msg("duration of drugs"), "drugdurationmultiplier"),
)
# Their value is the figure itself.
_RATINGS = _each(
    (msg("walking metres for each point of Agility"), "walkspeed"),
    (msg("running metres for each point of Agility"), "runspeed"),
    (msg("sprinting metres for each hit"), "sprintspeed"),
    (msg("karma allowed for metagenic qualities"), "metageneticlimit"),
    (msg("special weapon modifications allowed"), "specialmodificationlimit"),
    (msg("trust fund"), "trustfund"),
    (msg("restricted gear allowed at creation"), "restrictedgear"),
)
# Their value is added.
_AMOUNTS = _each(
    (
        msg("dice"),
        "skill skillgroup skillcategory skillattribute skilllinkedattribute actiondicepool weaponcategorydice",
    ),
    (msg("dice with one weapon"), "weaponspecificdice"),
    (msg("dice with one spell"), "spelldicepool spellcategory"),
    (msg("dice on physical skills"), "enhancedarticulation"),
    (msg("limit"), "limitmodifier"),
    (msg("weapon damage"), "weaponcategorydv"),
    (msg("weapon Accuracy"), "weaponaccuracy weaponskillaccuracy"),
    (msg("range modifier"), "weaponrangemodifier"),
    (msg("unarmed AP"), "unarmedap"),
    (msg("unarmed Reach"), "unarmedreach"),
    (msg("throwing range"), "throwrange"),
    (msg("Strength for throwing"), "throwstr throwrangestr"),
    (msg("concealability"), "concealability"),
    (msg("penalty for heavy armour"), "armorencumbrancepenalty"),
    (msg("condition monitor"), "conditionmonitor"),
    (msg("device rating of the living persona"), "livingpersonadevicerating"),
    (msg("programs of the living persona"), "livingpersonaprogramlimit"),
    (msg("boxes of the living persona"), "livingpersonamatrixcm"),
    (msg("drain"), "drainvalue spellcategorydrain spelldescriptordrain"),
    (msg("fading"), "fadingvalue"),
    (msg("spell damage"), "spellcategorydamage spelldescriptordamage"),
    (msg("spells or forms sustained with no penalty"), "penaltyfreesustain"),
    (msg("free spells or forms"), "spelllimit freespells freespellsatt freespellsskill complexformlimit"),
    (msg("levels of a critter power"), "critterpowerlevel freespiritpowerpoints"),
    (msg("free knowledge points"), "freeknowledgeskills"),
    (msg("free karma for qualities"), "freepositivequalities freenegativequalities"),
    (msg("karma that may become nuyen"), "nuyenmaxbp"),
    (msg("availability"), "availability"),
    (msg("duration of drugs"), "drugduration"),
    (msg("walking metres for each point of Agility"), "walkmultiplier"),
    (msg("running metres for each point of Agility"), "runmultiplier"),
    (msg("sprinting centimetres for each hit"), "sprintbonus"),
    (
        msg("hundredths of Essence, for Magic or Resonance only"),
        "essencepenaltymagonlyt100 essencepenaltyresonlyt100 essencepenaltydeponlyt100",
    ),
    (msg("extra limbs"), "addlimb"),
    (msg("karma needed for each point of Street Cred"), "streetcredmultiplier"),
    (msg("reputation among spirits"), "astralreputationwild"),
)
# Their value says nothing to a player.
_FLAGS = _each(
    (msg("no wound modifier from stun damage"), "ignorecmpenaltystun"),
    (msg("no wound modifier from physical damage"), "ignorecmpenaltyphysical"),
    (msg("Essence in dice to heal stun damage by rest"), "addesstostuncmrecovery"),
    (msg("Essence in dice to heal physical damage by rest"), "addesstophysicalcmrecovery"),
    (msg("no defaulting on technical, academic or professional skills"), "uneducated"),
    (msg("a program that is always running"), "selectinherentaiprogram"),
    (msg("a skill uses another attribute"), "swapskillattribute swapskillspecattribute"),
    (msg("a spell uses another skill"), "replaceskillspell"),
    (msg("no defaulting"), "blockskilldefault blockskillcategorydefault blockskillgroupdefault"),
    (msg("easier defaulting"), "allowskilldefault reflexrecorderoptimization removeskilldefaultpenalty"),
    (msg("skills that cannot be used"), "skilldisable skillgroupdisable skillgroupcategorydisable"),
    (
        msg("no specializations"),
        "blockskillspecializations blockskillcategoryspecializations disablespecializationeffects",
    ),
    (msg("a free specialization"), "skillspecialization"),
    (msg("a specialization worth 3 dice"), "skillexpertise"),
    (msg("may be taken as a specialization"), "skillspecializationoption"),
    (msg("other bounds for an attribute"), "replaceattribute attributemaxclamp"),
    (msg("more kinds of spell allowed"), "allowspellcategory allowspellrange allowspelldescriptor"),
    (msg("only some spells allowed"), "limitspellcategory limitspellrange limitspelldescriptor"),
    (msg("some spells barred"), "blockspelldescriptor"),
    (msg("only some spirits allowed"), "limitspiritcategory"),
    (msg("another kind of spirit or sprite"), "addspirit addsprite"),
    (msg("a sprite may be fettered"), "allowspritefettering"),
    (msg("a choice of critter powers"), "allowcritterpowercategory limitcritterpowercategory"),
    (msg("only some metamagics allowed"), "metamagiclimit"),
    (msg("spells may be quickened"), "quickeningmetamagic"),
    (msg("cheaper adept powers"), "magicianswaydiscount"),
    (msg("new implants cost less Essence"), "adapsin burnoutsway"),
    (msg("submersion restores Resonance lost to cyberware"), "cyberadeptdaemon"),
    (msg("Essence of a cyborg or cyberzombie"), "cyborgessence enablecyberzombie"),
    (msg("cyberware barred"), "disablecyberware disablecyberwaregrade"),
    (msg("bioware barred"), "disablebioware disablebiowaregrade"),
    (msg("a grade of drug barred"), "disabledruggrade"),
    (msg("another quality is suspended"), "disablequality"),
    (msg("another quality is free"), "freequality"),
    (msg("armour is easier to carry"), "softweave"),
    (msg("one Matrix attribute is raised by 1"), "overclocker"),
    (msg("a discount on some goods"), "blackmarketdiscount dealerconnection"),
    (msg("dealings with a syndicate"), "mademan"),
    (msg("extra points for powerful contacts"), "friendsinhighplaces"),
    (msg("records are erased"), "erased"),
    (msg("a prison record"), "excon"),
)
UNKNOWN = msg("a bonus of a kind that is not known here")


def described(sort: str, node: Node) -> Label:
    """Such as “karma cost of skills ×2 (Academic)”."""
    details = {in_english(each): each for each in _details(sort, node) if each}
    return qualified(_headline(sort, node), joined(details.values()))


def _headline(sort: str, node: Node) -> Label:
    value = node.number("val")
    if sort in _FLAGS:
        return _FLAGS[sort]
    if sort in _RATINGS or sort in _AMOUNTS:
        words = _RATINGS.get(sort) or _AMOUNTS[sort]
        return rated(words, int(value) if sort in _RATINGS else format_signed(value)) if value else words
    if sort in _PERCENTS:
        return rated(_PERCENTS[sort], percent(node, "val"))
    if sort in _FACTORS:
        return msg("%(name)s × %(times)s", name=_FACTORS[sort], times=value / 100)
    if (cost := _COST.fullmatch(sort)) and (things := _BOUGHT.get(cost[1])):
        by_points = msg("creation points for %(things)s", things=things)
        words = by_points if cost[2] == "point" else msg("karma cost of %(things)s", things=things)
        if cost[3] == "multiplier":
            return msg("%(name)s × %(times)s", name=words, times=value / 100)
        return rated(msg("lowest %(cost)s", cost=words) if cost[3] == "minimum" else words, format_signed(value))
    name = spaced(node.line("improvementttype", "improvementtype"))
    return qualified(UNKNOWN, rated(name, format_signed(value)) if value else name)


def worded(effect: Effect, targets: Mapping[str, Label], rating: int = 1) -> Label:
    value = format_signed(effect.value_at(rating))
    name = targets.get(effect.target) or effect.target.rpartition(":")[2].capitalize()
    phrase = name if effect.target.startswith(NO_AMOUNT) else msg("%(value)s %(target)s", value=value, target=name)
    return qualified(phrase, effect.condition)


def percent(node: Node, tag: str) -> Label:
    return msg("%(value)s%%", value=format_signed(node.number(tag)))


def _details(sort: str, node: Node) -> Iterator[Label]:
    for tag in ("improvedname", "target"):
        if not GUID.match(name := node.line(tag)):
            yield ATTRIBUTES[name].label if name in ATTRIBUTES else name
    if _COST.fullmatch(sort):
        if node.whole("min"):
            yield msg("from rating %(rating)s", rating=node.whole("min"))
        if node.whole("max"):
            yield msg("up to rating %(rating)s", rating=node.whole("max"))
    words = in_words(node.line("condition"))
    yield msg("only in some cases") if words is None else words
