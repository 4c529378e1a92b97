"""A PostgreSQL cluster of our own, on loopback, that is gone afterwards."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmark.server import free_port


def find_postgres() -> Path | None:
    """The folder of its programs. Debian keeps them off the PATH."""
    found = [*map(Path, filter(None, [shutil.which("initdb")])), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    return found[-1].resolve().parent if found else None


@dataclass(frozen=True)
class Cluster:
    programs: Path
    folder: Path
    port: int

    @property
    def url(self) -> str:
        return f"postgresql://safehouse@127.0.0.1:{self.port}/postgres"

    def run(self, program: str, *arguments: str, check: bool = True) -> None:
        # PostgreSQL refuses to run as root.
        user = None if os.geteuid() else "postgres"
        command = [str(self.programs / program), "-D", str(self.folder), *arguments]
        subprocess.run(command, user=user, cwd="/", check=check, stdout=subprocess.DEVNULL, timeout=120)

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self.run("pg_ctl", "start", "-w", "-l", str(self.folder / "log"), "-o", options)

    def restart(self) -> None:
        self.run("pg_ctl", "stop", "-w", "-m", "fast")
        self.start()


@contextmanager
def scratch_postgres() -> Iterator[Cluster]:
    if not (programs := find_postgres()):
        raise RuntimeError("PostgreSQL is not installed: initdb was not found.")
    with tempfile.TemporaryDirectory(prefix="safehouse-pg-", dir="/tmp") as folder:
        if not os.geteuid():
            shutil.chown(folder, "postgres")
        cluster = Cluster(programs, Path(folder), free_port())
        cluster.run("initdb", "-U", "safehouse", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync")
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.run("pg_ctl", "stop", "-m", "immediate", check=False)
