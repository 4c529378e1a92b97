"""Who may see a campaign. It follows from table membership; see `characters.access`."""

from django.http import Http404

from campaigns.models import Invitation
from characters.access import seat_at
from characters.models import Membership
from characters.models.table import User


def campaign_seat(user: User, campaign_id: int, *, gm: bool = False) -> Membership:
    seat = seat_at(user, campaign_id, gm=gm)
    if seat.table.is_solo:
        raise Http404
    return seat


class RevokedInvitation(Http404):
    """Or mistyped: the two look the same."""


def open_invitation(token: str) -> Invitation:
    try:
        return Invitation.objects.select_related("campaign__table").get(token=token)
    except Invitation.DoesNotExist:
        raise RevokedInvitation from None


def is_open_invitation(token: str) -> bool:
    return Invitation.objects.filter(token=token).exists()
