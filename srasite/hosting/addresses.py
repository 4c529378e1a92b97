"""The addresses at which a server can be reached."""

from contextlib import suppress
from ipaddress import ip_address

import ifaddr
from django.conf import settings

from srasite.environment import is_this_machine
from srasite.private_files import replacing

DEFAULT_PORT = 8000
_LAST_ADDRESS = "address"


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _wildcard_version(host: str) -> int | None:
    """4 or 6, if `host` stands for every address of that version of IP."""
    try:
        address = ip_address(host or "0.0.0.0")
    except ValueError:
        return None
    return address.version if address.is_unspecified else None


def own_url(host: str, port: int) -> str:
    """Where this machine finds a server that listens on `host`."""
    return url_of({4: "127.0.0.1", 6: "::1", None: host}[_wildcard_version(host)], port)


def network_urls(host: str, port: int) -> list[str]:
    """Where other devices find it."""
    if not (version := _wildcard_version(host)):
        return [] if is_this_machine(host) else [url_of(host, port)]
    ips = [ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv6 == (version == 6)]
    own = [ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0]) for ip in ips]
    reachable = [address for address in own if not (address.is_loopback or address.is_link_local)]
    # Home networks first: container bridges tend to sit in 172.16/12.
    reachable.sort(key=lambda address: not str(address).startswith("192.168."))
    return [url_of(str(address), port) for address in reachable]


def remember(url: str) -> None:
    """For the commands that print a link, which know nothing of the server's flags. A full disk need not stop it."""
    with suppress(OSError), replacing(settings.DATA_DIR / _LAST_ADDRESS) as draft:
        draft.write_text(url, "utf-8")


def link_for_console(path: str) -> str:
    last = settings.DATA_DIR / _LAST_ADDRESS
    site = settings.SITE_URL or (last.read_text("utf-8") if last.exists() else url_of("localhost", DEFAULT_PORT))
    return f"{site}{path}"
