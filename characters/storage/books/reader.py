"""The process that `reading.py` starts. It takes the files' paths by name, and answers with the books, in JSON."""

import gc
import json
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.conf import settings

from rules.engine.base.errors import RuleError
from rules.engine.base.text import stored_label
from rules.files.books.loading import read_books
from rules.files.books.packed import packed
from rules.files.books.source.folder import open_uploads


def answer_for(paths: dict[str, str]) -> dict[str, Any]:
    try:
        with ExitStack() as stack:
            files = open_uploads({name: stack.enter_context(Path(path).open("rb")) for name, path in paths.items()})
        loaded = read_books(files)
    except RuleError as error:
        return {"refusal": stored_label(error.message)}
    return {"books": [packed(book, loaded.reports.get(book.code)) for book in loaded.books], "absent": files.absent}


if __name__ == "__main__":
    # Nearly all that it makes lasts until it ends, so looking for garbage would only take time.
    gc.disable()
    settings.configure(USE_I18N=False)
    sys.stdout.write(json.dumps(answer_for(json.load(sys.stdin))))
