"""The errors that bnwsd raises. Each message is one line: what was found, and what to do."""


class BnwsdError(Exception):
    """Base class of every error that a user can cause or mend."""


class InputError(BnwsdError, ValueError):
    """A text, corpus or key file is missing, malformed or past a limit."""


class OptionError(BnwsdError, ValueError):
    """An option has an impossible value."""


class ModelError(BnwsdError):
    """Stored parameters are missing, damaged or written by a newer release."""


class ResourceError(BnwsdError):
    """WordNet, SemCor, the parser or an encoder is absent and could not be fetched."""


class WordError(BnwsdError, LookupError):
    """A word or sense that was asked for is not in the text, or not in WordNet."""
