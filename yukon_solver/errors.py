"""The failures that the product can explain."""


class InputError(ValueError):
    """A board, move, seed, limit or file cannot be used. The message names the cause.

    Advice that only a command line can follow is kept apart, so that a page can leave it out.
    """

    def __init__(self, cause: str, option_advice: str = "") -> None:
        super().__init__(f"{cause}; {option_advice}" if option_advice else cause)
        self.cause, self.option_advice = cause, option_advice

    def at(self, place: str) -> "InputError":
        """The same fault, with where it lies."""
        return InputError(f"{place}: {self.cause}", self.option_advice)


class IllegalMoveError(InputError):
    """A move breaks a rule. The message says which."""


class RunError(RuntimeError):
    """Good input, but the work could not be finished: a full disk, a lost scheduler."""


def quoted(text: str, most: int = 30) -> str:
    """A user's text for a one-line message: shortened, with control characters escaped."""
    return repr(text if len(text) <= most else text[:most] + "...")
