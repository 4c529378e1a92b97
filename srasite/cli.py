"""The entry point of both `safehouse` and `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "srasite.settings")
    try:
        # Django would swallow a settings error here and report an unknown command.
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(f"Safehouse cannot start: {error}")
    execute_from_command_line(sys.argv)
