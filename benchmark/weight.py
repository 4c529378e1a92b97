"""What a browser with an empty cache downloads for one page."""

import gzip
import re
from urllib.parse import urljoin

from benchmark.client import Browser

_NEEDED = re.compile(
    r"""<(?:link|script|img)\b[^>]*\b(?:href|src)="([^"]+)"|\burl\("([^"]+)"\)|^import (?:.* from )?"([^"]+)";"""
    r"""|<[^>]*\bhx-get="([^"]+)"[^>]*\bhx-trigger="[^"]*\bload\b""",
    re.MULTILINE,
)


def first_load_kb(browser: Browser, path: str) -> float:
    """The page, all that it and its files name, and the fragments that it loads by itself."""
    paths, size = [path], 0
    for each in paths:
        status, body = browser.get(each, compressed=True)
        if status != 200:
            raise RuntimeError(f"{each} was answered {status}.")
        size += len(body)
        text = (gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body).decode(errors="replace")
        for found in _NEEDED.findall(text) if not each.endswith(".min.js") else ():
            if (named := urljoin(each, "".join(found).replace("&amp;", "&"))) not in paths:
                paths.append(named)
    return size / 1000
