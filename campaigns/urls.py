from django.urls import include, path

import characters.converters  # noqa: F401
from campaigns.views import approvals, contacts, feed, fights, journal, log, members, npcs, table, team

app_name = "campaigns"

_CAMPAIGN = [
    path("", table.table, name="table"),
    path("log/", log.log, name="log"),
    path("log.csv", log.export, name="export_log"),
    path("ask/form/", team.ask_form, name="ask_form"),
    path("ask/", team.ask, name="ask"),
    path("pay/form/", team.pay_form, name="pay_form"),
    path("pay/preview/", team.preview_pay, name="preview_pay"),
    path("pay/", team.pay, name="pay"),
    path("refresh-points/", team.refresh_points, name="refresh_points"),
    path("fight/", fights.fight, name="fight"),
    path("fight/bring-in/", fights.bring_in, name="bring_in"),
    path("fight/next/", fights.advance, name="advance_fight"),
    path("fight/roll/", fights.roll_for_npcs, name="roll_for_npcs"),
    path("fight/end/", fights.end, name="end_fight"),
    path("npcs/form/", npcs.form, name="npc_form"),
    path("npcs/add/", npcs.add, name="add_npcs"),
    path("journal/", journal.entries, name="journal"),
    path("journal/form/", journal.entry_form, name="entry_form"),
    path("journal/save/", journal.save_entry, name="save_entry"),
    path("contacts/", contacts.contacts, name="contacts"),
    path("contacts/form/", contacts.contact_form, name="contact_form"),
    path("contacts/save/", contacts.save_contact, name="save_contact"),
    path("approvals/", approvals.queue, name="approvals"),
    path("rename/", members.rename, name="rename"),
    path("leave/", members.leave, name="leave"),
    path("members/", members.members, name="members"),
    path("members/role/", members.set_role, name="set_role"),
    path("members/remove/", members.remove, name="remove_member"),
    path("invitations/new/", members.invite, name="invite"),
    path("invitations/revoke/", members.revoke, name="revoke"),
    path("invitations/<id:invitation_id>/qr.svg", members.qr_code, name="qr_code"),
]

urlpatterns = [
    path("campaigns/", table.campaign_list, name="list"),
    path("campaigns/create/", table.create, name="create"),
    path("campaigns/<id:pk>/", include(_CAMPAIGN)),
    path("join/<slug:token>/", members.join, name="join"),
    path("join/<slug:token>/accept/", members.accept, name="accept"),
    path("tables/<id:pk>/recent/", feed.recent, name="recent"),
    path("tables/<id:pk>/feed/", feed.feed, name="feed"),
    path("runners/<id:pk>/shared-contacts/", contacts.runner_contacts, name="runner_contacts"),
    path("runners/<id:pk>/fight/", fights.runner_fight, name="runner_fight"),
    path("runners/<id:pk>/fight/score/", fights.score, name="score"),
    path("runners/<id:pk>/fight/roll/", fights.roll_initiative, name="roll_initiative"),
    path("runners/<id:pk>/fight/correct/", fights.set_score, name="set_score"),
    path("runners/<id:pk>/fight/leave/", fights.leave, name="leave_fight"),
    path("runners/<id:pk>/npc/", npcs.menu, name="npc_menu"),
    path("runners/<id:pk>/npc/save/", npcs.configure, name="configure_npc"),
    path("runners/<id:pk>/submit/", approvals.submit, name="submit"),
    path("runners/<id:pk>/approve/", approvals.approve, name="approve"),
    path("runners/<id:pk>/return/", approvals.send_back, name="send_back"),
]
