"""The two ways in which input to the rules can be wrong."""


class NotationError(ValueError):
    """A layout or a list of moves cannot be read. The message names the cause."""


class IllegalMoveError(ValueError):
    """The rules do not allow this move in this position. The message says why."""
