"""Parses the XML of a save or of a data file."""

import re
from xml.etree import ElementTree
from xml.parsers.expat import errors

from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg

_DECLARATION = re.compile(r"<!(?:DOCTYPE|ENTITY)", re.IGNORECASE)
# Notes can hold characters that XML forbids, as they are or as references.
_FORBIDDEN = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:x0{0,8}(?:[0-8bcef]|1[0-9a-f]|fff[ef])|0{0,8}(?:[0-8]|1[124-9]|2\d|3[01]));",
    re.IGNORECASE,
)
_CUT_SHORT = {
    errors.codes[message]
    for message in (
        errors.XML_ERROR_NO_ELEMENTS,
        errors.XML_ERROR_UNCLOSED_TOKEN,
        errors.XML_ERROR_PARTIAL_CHAR,
        errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


def parsed(text: str) -> ElementTree.Element:
    if not text:
        raise RuleError(msg("The file is empty."))
    text = _FORBIDDEN.sub("", text)
    if _DECLARATION.search(text):
        raise RuleError(msg("The file declares a DTD or XML entities, which none of Chummer's files does."))
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        if error.code in _CUT_SHORT:
            raise RuleError(msg("The file is cut short. Get a whole copy from Chummer.")) from None
        cause = errors.messages[error.code]
        raise RuleError(
            msg("The file is not valid XML: see line %(line)s (%(cause)s).", line=error.position[0], cause=cause)
        ) from None
