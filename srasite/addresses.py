"""The addresses at which a server can be reached."""

from ipaddress import ip_address

import ifaddr
from django.conf import settings

DEFAULT_PORT = 8000


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_urls(host: str, port: int) -> list[str]:
    """Where other devices find a server that listens on `host`. Empty for the usual loopback addresses."""
    if host in ("localhost", "127.0.0.1", "::1"):
        return []
    if host not in ("0.0.0.0", "::"):
        return [url_of(host, port)]
    own = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    reachable = [address for address in own if not (address.is_loopback or address.is_link_local)]
    # Home networks first: container bridges tend to sit in 172.16/12.
    reachable.sort(key=lambda address: not str(address).startswith("192.168."))
    return [url_of(str(address), port) for address in reachable] or [url_of("localhost", port)]


def link_for_console(path: str) -> str:
    return f"{settings.SITE_URL or url_of('localhost', DEFAULT_PORT)}{path}"
