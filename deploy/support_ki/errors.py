"""The one kind of error that the command line shows without a traceback."""


class KiError(Exception):
    """A failure whose message names the cause and the fix."""

    exit_code = 1


class WrongUse(KiError):
    """The settings or arguments are at fault, so trying again cannot help."""

    exit_code = 2
