"""`serve` as a process of its own, on loopback."""

import re
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.request import urlopen

MANAGE = (sys.executable, str(Path(__file__).parents[1] / "manage.py"))


@dataclass(frozen=True)
class Served:
    port: int
    log: Path
    pid: int = 0

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def output(self) -> str:
        return self.log.read_text()

    def megabytes(self, figure: str) -> float:
        """`VmRSS` is its resident size, and `VmHWM` the peak of that."""
        return int(re.findall(rf"{figure}:\s+(\d+) kB", Path(f"/proc/{self.pid}/status").read_text())[0]) / 1024


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def serving(
    program: Sequence[str | Path], flags: Sequence[str], environment: Mapping[str, str], folder: Path
) -> Iterator[Served]:
    served = Served(free_port(), folder / "serve.log")
    with served.log.open("w") as log:
        arguments = [*program, "serve", "--port", str(served.port), *flags]
        process = subprocess.Popen(arguments, env=environment, cwd=folder, stdout=log, stderr=log)
    served = replace(served, pid=process.pid)
    try:
        _wait_until_healthy(served, process)
        yield served
    finally:
        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(20)
        process.kill()


def _wait_until_healthy(served: Served, process: subprocess.Popen[bytes]) -> None:
    for _ in range(600):
        if process.poll() is not None:
            break
        with suppress(OSError), urlopen(f"{served.url}/healthz", timeout=5):
            return
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{served.output()}")
