"""The types of improvement that a save can hold."""

# The save has what these do in another place too: as a thing, a talent, a choice or a balance.
STORED_ELSEWHERE = """
AIProgram AddContact AdeptPower Art ComplexForm ContactForceGroup CritterPower Echo FreeWare Gear MartialArt
MentorSpirit Metamagic NuyenExpense Paragon PrototypeTranshuman Restricted Seeker SpecialSkills SpecialTab
SpecificQuality Spell Text Tradition Weapon
"""
# These change another thing, which they name. Each has a test of its own.
AIMED_ELSEWHERE = """
AdeptPowerFreeLevels AdeptPowerFreePoints Attributelevel ContactForcedLoyalty ContactMakeFree Nuyen SkillBase
SkillGroupBase SkillGroupLevel SkillLevel
"""
_COSTS = " ".join(
    f"{things}{currency}Cost{factor}"
    for things in ("Attribute", "ActiveSkill", "KnowledgeSkill", "SkillGroup", "SkillCategory", "SkillGroupCategory")
    for currency in ("Karma", "Point")
    for factor in ("", "Multiplier")
) + " ".join(
    f" {things}KarmaCost{factor}"
    for things in ("SkillCategorySpecialization", "NewSpell", "NewComplexForm", "NewAIProgram", "NewAIAdvancedProgram")
    for factor in ("", "Multiplier")
)
_HARMS = " ".join(
    f"{agent}{vector}{help}"
    for agent in ("Toxin", "Pathogen")
    for vector in ("Contact", "Ingestion", "Inhalation", "Injection")
    for help in ("Resist", "Immune")
) + "".join(f" Decrease{key}Resist" for key in ("BOD", "AGI", "REA", "STR", "CHA", "INT", "LOG", "WIL"))
_WARE = " ".join(
    f"{ware}{cost}{when}"
    for ware in ("Cyberware", "Bioware")
    for cost in ("EssCost", "TotalEssMultiplier")
    for when in ("", "NonRetroactive")
)
OTHERS = f"""
{_COSTS} {_HARMS} {_WARE}
AcidArmor ActionDicePool Activesoft Adapsin AddESStoPhysicalCMRecovery AddESStoStunCMRecovery AddLimb AddSpirit
AddSprite AdeptPowerPoints AllowCritterPowerCategory AllowSkillDefault AllowSpellCategory AllowSpellRange
AllowSpriteFettering Ambidextrous Armor ArmorEncumbrancePenalty AstralReputation AstralReputationWild Attribute
AttributeMaxClamp Availability BasicBiowareEssCost BasicLifestyleCost BlackMarketDiscount
BlockSkillCategorySpecializations BlockSkillDefault BlockSkillSpecializations BlockSpellDescriptor BurnoutsWay
CMOverflow CMSharedThresholdOffset CMThreshold CMThresholdOffset ColdArmor ComplexFormLimit Composure Concealability
ConditionMonitor ContactKarmaDiscount ContactKarmaMinimum CritterPowerLevel CyberadeptDaemon CyborgEssence
DamageResistance DealerConnection DetectionSpellResist DirectManaSpellResist DirectPhysicalSpellResist DisableBioware
DisableBiowareGrade DisableCyberware DisableCyberwareGrade DisableDrugGrade DisableQuality
DisableSpecializationEffects Dodge DrainResistance DrainValue DrugDuration DrugDurationMultiplier ElectricityArmor
EnableCyberzombie EnhancedArticulation Erased EssenceMax EssencePenalty EssencePenaltyMAGOnlyT100 EssencePenaltyT100
ExCon FadingResistance FadingValue FallingArmor Fame FatigueResist FireArmor FocusBindingKarmaCost
FocusBindingKarmaMultiplier FreeKnowledgeSkills FreeNegativeQualities FreePositiveQualities FreeQuality FreeSpells
FreeSpellsATT FreeSpellsSkill FreeSpiritPowerPoints FriendsInHighPlaces GenetechCostMultiplier GenetechEssMultiplier
Hardwire IgnoreCMPenaltyPhysical IgnoreCMPenaltyStun Initiative InitiativeDice InitiativeDiceAdd JudgeIntentions
JudgeIntentionsDefense JudgeIntentionsOffense KnowledgeSkillKarmaCostMinimum LifestyleCost LiftAndCarry
LimitCritterPowerCategory LimitModifier LimitSpellCategory LimitSpellDescriptor LimitSpellRange LimitSpiritCategory
LivingPersonaAttack LivingPersonaDataProcessing LivingPersonaDeviceRating LivingPersonaFirewall LivingPersonaMatrixCM
LivingPersonaProgramLimit LivingPersonaSleaze MadeMan MagiciansWayDiscount ManaIllusionResist MatrixInitiative
MatrixInitiativeDice MatrixInitiativeDiceAdd Memory MentalLimit MentalManipulationResist MetageneticLimit
MetamagicLimit NativeLanguageLimit Notoriety NuyenMaxBP Overclocker PenaltyFreeSustain PhysicalCM PhysicalCMRecovery
PhysicalIllusionResist PhysicalLimit PhysicalManipulationResist PhysiologicalAddictionAlreadyAddicted
PhysiologicalAddictionFirstTime PsychologicalAddictionAlreadyAddicted PsychologicalAddictionFirstTime PublicAwareness
QuickeningMetamagic RadiationResist Reach ReflexRecorderOptimization ReplaceAttribute ReplaceSkillSpell RestrictedGear
RunMultiplier RunMultiplierPercent RunSpeed Skill SkillAttribute SkillCategory SkillDisable SkillExpertise SkillGroup
SkillGroupCategoryDisable SkillGroupDisable SkillLinkedAttribute SkillSpecialization SkillSpecializationOption
Skillsoft SkillsoftAccess Skillwire Smartlink SocialLimit SoftWeave SonicResist SpecialModificationLimit SpellCategory
SpellCategoryDamage SpellCategoryDrain SpellDescriptorDamage SpellDescriptorDrain SpellDicePool SpellLimit
SpellResistance SprintBonus SprintBonusPercent SprintSpeed StreetCred StreetCredMultiplier StunCM StunCMRecovery
Surprise SwapSkillAttribute SwapSkillSpecAttribute ThrowRange ThrowRangeSTR ThrowSTR TrustFund UnarmedAP UnarmedDV
UnarmedDVPhysical UnarmedReach WalkMultiplier WalkMultiplierPercent WalkSpeed WeaponAccuracy WeaponCategoryDV
WeaponCategoryDice WeaponRangeModifier WeaponSkillAccuracy WeaponSpecificDice
"""
