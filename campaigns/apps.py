from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        """These modules register receivers and undo handlers as they load."""
        from campaigns.feed import publishing  # noqa: F401
        from campaigns.operations import fights, journal, team  # noqa: F401
