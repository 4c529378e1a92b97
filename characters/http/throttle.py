"""Limits how fast one user rolls. Each server process counts for itself."""

import time
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from characters.http.responses import View, problem


def this_minute() -> int:
    return int(time.time() // 60)


def limit_rolls(view: View) -> View:
    @wraps(view)
    def limited(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        key = f"rolls:{request.user.pk}:{this_minute()}"
        cache.add(key, 0, timeout=120)
        if cache.incr(key) <= settings.ROLLS_PER_MINUTE:
            return view(request, **kwargs)
        message = _("That is more than %(most)s rolls in a minute. Wait a moment.")
        return problem(request, 429, message % {"most": settings.ROLLS_PER_MINUTE})

    return limited
