from django.urls import include, path

import characters.converters  # noqa: F401
from characters.views import builder, house_rules, possessions, profile, rolls, runners, sheet

app_name = "characters"

_RUNNER = [
    path("", sheet.play_tab, name="sheet"),
    path("skills/", sheet.skills_tab, name="skills"),
    path("gear/", sheet.gear_tab, name="gear"),
    path("contacts/", sheet.contacts_tab, name="contacts"),
    path("story/", sheet.story_tab, name="story"),
    path("history/", sheet.history_tab, name="history"),
    path("figure/<slug:key>/", sheet.figure, name="figure"),
    path("damage/", sheet.damage, name="damage"),
    path("points/", sheet.points, name="points"),
    path("roll/", rolls.roll, name="roll"),
    path("roll/options/", rolls.options, name="roll_options"),
    path("roll/pin/", rolls.pin, name="pin"),
    path("roll/unpin/", rolls.unpin, name="unpin"),
    path("build/", builder.step, name="builder"),
    path("build/<slug:step_key>/", builder.step, name="step"),
    path("set/metatype/", builder.metatype, name="set_metatype"),
    path("set/attribute/", builder.attribute, name="set_attribute"),
    path("set/choice/", builder.choice, name="set_choice"),
    path("set/skill/", builder.skill, name="set_skill"),
    path("set/line/", profile.line, name="set_line"),
    path("set/story/", profile.story, name="set_story"),
    path("skills/add/", builder.add_skill, name="add_skill"),
    path("skills/remove/", builder.remove_skill, name="remove_skill"),
    path("specializations/add/", builder.add_specialization, name="add_specialization"),
    path("specializations/remove/", builder.remove_specialization, name="remove_specialization"),
    path("possessions/form/", possessions.form, name="possession_form"),
    path("possessions/save/", possessions.save, name="save_possession"),
    path("possessions/remove/", possessions.remove, name="remove_possession"),
    path("possessions/switch/", possessions.switch, name="switch_possession"),
    path("portrait/", profile.portrait, name="portrait"),
    path("portrait/upload/", profile.upload_portrait, name="upload_portrait"),
    path("portrait/remove/", profile.remove_portrait, name="remove_portrait"),
    path("waive/", builder.waive, name="waive"),
    path("waive/withdraw/", builder.withdraw_waiver, name="withdraw_waiver"),
    path("enter-play/", builder.enter_play, name="enter_play"),
    path("copy/", runners.copy, name="copy"),
    path("archive/", runners.archive, name="archive"),
    path("restore/", runners.restore, name="restore"),
    path("move/", runners.move, name="move"),
    path("withdraw/", runners.withdraw, name="withdraw"),
]

urlpatterns = [
    path("runners/", runners.runner_list, name="list"),
    path("runners/new/", runners.new_runner, name="new"),
    path("runners/create/", runners.create, name="create"),
    path("runners/<id:pk>/", include(_RUNNER)),
    path("tables/<id:pk>/house-rules/", house_rules.house_rules, name="house_rules"),
    path("tables/<id:pk>/house-rules/preview/", house_rules.preview, name="preview_house_rules"),
    path("tables/<id:pk>/house-rules/save/", house_rules.save, name="save_house_rules"),
]
