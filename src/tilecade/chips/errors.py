"""The two ways in which a level can be refused."""


class FormatError(ValueError):
    """A file is not what it should be, or a level cannot be written in its format."""


class UnplayableError(ValueError):
    """A ruleset refuses to play a well-formed level."""
