"""Static files: under an address that changes with their content, and compressed once."""

import shutil
import tempfile
from contextlib import suppress
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

from django.contrib.staticfiles.finders import get_finders
from servestatic.compress import Compressor


def version_of(folder: Path) -> str:
    """One for them all, so that scripts and stylesheets can name each other plainly."""
    digest = blake2b(version("django-htmx").encode(), digest_size=5)
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def gather(root: Path) -> None:
    """Several processes may start at once, so the folder is made aside and then renamed."""
    if root.is_dir():
        return
    root.parent.mkdir(exist_ok=True)
    for outdated in root.parent.glob("v-*"):
        if outdated != root:
            shutil.rmtree(outdated, ignore_errors=True)
    aside, compressor = Path(tempfile.mkdtemp(dir=root.parent)), Compressor(quiet=True)
    for finder in get_finders():
        for name, storage in finder.list([]):
            (aside / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(storage.path(name), aside / name)
            if compressor.should_compress(name):
                list(compressor.compress(str(aside / name)))
    with suppress(OSError):
        aside.rename(root)
    shutil.rmtree(aside, ignore_errors=True)
