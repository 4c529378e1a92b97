import socket
import threading
import time

import uvicorn

from benchmark.server import free_port


class Server:
    """The real ASGI application on the test database, in a thread."""

    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        config = uvicorn.Config("srasite.asgi:application", lifespan="off", log_level="warning", loop="asyncio")
        self._server = uvicorn.Server(config)
        listener = socket.create_server(("127.0.0.1", self.port))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        while self._thread.is_alive() and not self._server.started:
            time.sleep(0.01)

    def stop(self):
        self._server.should_exit = True
        self._thread.join(timeout=20)
