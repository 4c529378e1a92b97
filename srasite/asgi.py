import os
from typing import Any

from django.core.asgi import get_asgi_application

from srasite.upload_limit import limit_uploads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "srasite.settings")

application: Any = limit_uploads(get_asgi_application())
