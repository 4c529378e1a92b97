"""A logged-in user who talks to a server on loopback as a browser would."""

import secrets
from collections.abc import Mapping
from http.client import HTTPConnection
from urllib.parse import urlencode

from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin

_HOST = "127.0.0.1"


class Browser:
    def __init__(self, port: int, session_key: str, timeout: float = 60) -> None:
        self._site = f"{_HOST}:{port}"
        self._connection = HTTPConnection(_HOST, port, timeout=timeout)
        csrf = secrets.token_hex(16)
        self._headers = {"Cookie": f"sessionid={session_key}; csrftoken={csrf}", "X-CSRFToken": csrf}

    def get(self, path: str, *, compressed: bool = False) -> tuple[int, bytes]:
        return self._send("GET", path, None, {"Accept-Encoding": "gzip"} if compressed else {})

    def upload(self, path: str, content: bytes) -> tuple[int, bytes]:
        edge = secrets.token_hex(16)
        head = f'--{edge}\r\nContent-Disposition: form-data; name="file"; filename="upload"\r\n\r\n'
        headers = {"Content-Type": f"multipart/form-data; boundary={edge}", "HX-Request": "true"}
        return self._send("POST", path, head.encode() + content + f"\r\n--{edge}--\r\n".encode(), headers)

    def post(self, path: str, data: Mapping[str, object], page: str = "/runners/", key: str = "") -> tuple[int, bytes]:
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "HX-Request": "true",
            "HX-Current-URL": f"http://{self._site}{page}",
            "X-Action-Key": key or secrets.token_hex(8),
        }
        return self._send("POST", path, urlencode(data).encode(), headers)

    def _send(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> tuple[int, bytes]:
        self._connection.request(method, path, body, self._headers | headers)
        response = self._connection.getresponse()
        return response.status, response.read()

    def listen(self, path: str, origin: str = "") -> ClientConnection:
        origin = origin or f"http://{self._site}"
        return connect(f"ws://{self._site}{path}", origin=Origin(origin), additional_headers=self._headers, proxy=None)

    def close(self) -> None:
        self._connection.close()
