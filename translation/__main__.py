import os
import sys

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "srasite.settings")
django.setup()

from django.conf import settings  # noqa: E402

from translation.catalogue import faults, path_of  # noqa: E402
from translation.extraction import updated_catalogue  # noqa: E402


def main() -> int:
    problems = []
    for language in (code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE):
        path = path_of(language)
        catalogue = updated_catalogue(language)
        catalogue.save(str(path))
        catalogue.save_as_mofile(str(path.with_suffix(".mo")))
        problems += [f"{language}: {fault}" for fault in faults(catalogue)]
    print(*problems, f"{len(problems)} to fix.", sep="\n")
    return bool(problems)


sys.exit(main())
