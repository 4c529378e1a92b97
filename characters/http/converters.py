from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """A number too long to be a row's id is not found, rather than an overflow in the database."""

    regex = "[0-9]{1,18}"
