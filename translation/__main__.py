import os
import sys

import django
import polib

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "srasite.settings")
django.setup()

from django.conf import settings  # noqa: E402

from translation.catalogue import faults, path_of, updated  # noqa: E402
from translation.sources import messages  # noqa: E402


def main() -> int:
    found, problems = messages(), []
    for language in (code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE):
        path = path_of(language)
        catalogue = updated(polib.pofile(str(path)), found)
        catalogue.save(str(path))
        catalogue.save_as_mofile(str(path.with_suffix(".mo")))
        problems += [f"{language}: {fault}" for fault in faults(catalogue)]
    print(*problems, f"{len(found)} messages, {len(problems)} to fix.", sep="\n")
    return bool(problems)


sys.exit(main())
