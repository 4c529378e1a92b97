from django.urls import include, path

import characters.converters  # noqa: F401
from campaigns.views import approvals, members, table

app_name = "campaigns"

_CAMPAIGN = [
    path("", table.table, name="table"),
    path("log/", table.log, name="log"),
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
    path("runners/<id:pk>/submit/", approvals.submit, name="submit"),
    path("runners/<id:pk>/approve/", approvals.approve, name="approve"),
    path("runners/<id:pk>/return/", approvals.send_back, name="send_back"),
]
