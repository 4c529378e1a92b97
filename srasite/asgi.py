import os
from typing import Any

from django.core.asgi import get_asgi_application

from srasite.upload_limit import limit_uploads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "srasite.settings")

_django = get_asgi_application()

from campaigns.feed.socket import with_feed  # noqa: E402 (its models need Django set up)

application: Any = with_feed(limit_uploads(_django))
