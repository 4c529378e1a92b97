from django.urls import include, path

import characters.converters  # noqa: F401
from campaigns.views import approvals, contacts, feed, journal, log, members, table, team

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
    path("runners/<id:pk>/submit/", approvals.submit, name="submit"),
    path("runners/<id:pk>/approve/", approvals.approve, name="approve"),
    path("runners/<id:pk>/return/", approvals.send_back, name="send_back"),
]
