"""`serve` as a process of its own, on loopback."""

import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.request import urlopen

from tests.support import free_port


@dataclass
class Served:
    url: str
    log: Path

    def output(self):
        return self.log.read_text()


@contextmanager
def serving(program, flags, environment, folder):
    port = free_port()
    served = Served(f"http://127.0.0.1:{port}", folder / "serve.log")
    with served.log.open("w") as log:
        arguments = [*program, "serve", "--port", str(port), *flags]
        process = subprocess.Popen(arguments, env=environment, cwd=folder, stdout=log, stderr=log)
    try:
        _wait_until_healthy(served, process)
        yield served
    finally:
        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(20)
        process.kill()


def _wait_until_healthy(served, process):
    for _ in range(600):
        if process.poll() is not None:
            break
        with suppress(OSError), urlopen(f"{served.url}/healthz", timeout=5):
            return
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{served.output()}")
