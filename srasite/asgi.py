import gc
import os
from typing import Any

from django.core.asgi import get_asgi_application
from django.urls import get_resolver

from srasite.hosting.upload_limit import limit_uploads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "srasite.settings")

_django = get_asgi_application()

from campaigns.feed.socket import with_feed  # noqa: E402 (its models need Django set up)

application: Any = with_feed(limit_uploads(_django))

# The catalogues and the code live as long as the process, so the collector need not walk them again and again.
get_resolver().check()  # Imports the views, so that they are frozen too.
gc.collect()
gc.freeze()
gc.set_threshold(20_000)
