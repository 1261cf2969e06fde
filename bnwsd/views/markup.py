"""Putting a user's text into HTML or SVG so that it stays text."""

import html
import re

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escaped(text: str) -> str:
    """Text for an element or a quoted attribute. What XML or UTF-8 cannot hold is replaced."""
    return _NOT_IN_XML.sub(lambda found: " " if found[0].isspace() else "\ufffd", html.escape(text))
