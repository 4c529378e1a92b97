import gzip
import re
from urllib.request import Request, urlopen

from srasite.hosting.assets import version_of


def test_pages_are_compressed_and_name_files_that_are_cached_for_good(server):
    def fetch(path):
        with urlopen(Request(server.url + path, headers={"Accept-Encoding": "gzip"}), timeout=30) as response:
            assert response.headers["Content-Encoding"] == "gzip"
            return response.headers, gzip.decompress(response.read()).decode()

    sheet = re.search(r'href="(/static/v-\w+/css/base.css)"', fetch("/account/login/")[1])[1]
    headers, text = fetch(sheet)
    assert "immutable" in headers["Cache-Control"]
    assert "--accent" in text


def test_their_address_changes_with_their_content(tmp_path):
    (tmp_path / "a.css").write_text("a {}")
    before = version_of(tmp_path)
    (tmp_path / "a.css").write_text("b {}")
    assert version_of(tmp_path) != before
