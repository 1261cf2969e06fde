"""Showing a user's text on one line of a terminal without letting it steer the terminal."""

_LINE_BREAKS = "\t\n\v\f\r\x85\u2028\u2029"
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A))
_SHOWN = {code: ascii(chr(code))[1:-1] for code in _CONTROLS} | {ord(c): " " for c in _LINE_BREAKS}


def visible(text: str) -> str:
    """The text with line breaks as spaces, and control and bidirectional characters escaped."""
    return text if text.isprintable() else text.translate(_SHOWN)
