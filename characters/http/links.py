"""Addresses to hand to other people."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def _is_local(request: HttpRequest) -> bool:
    return split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1", "[::1]")


def link_to(request: HttpRequest, path: str) -> str:
    """Someone at the server's own keyboard still needs a link that works from a phone."""
    site = settings.SITE_URL or (settings.NETWORK_URL if _is_local(request) else "")
    return site + path if site else request.build_absolute_uri(path)


def is_only_local(request: HttpRequest) -> bool:
    return _is_local(request) and not (settings.SITE_URL or settings.NETWORK_URL)
