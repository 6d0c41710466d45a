"""How large an export may be, and the two ways in which reading it fails."""

from support_ki.errors import KiError

FILE_BYTES = 20 * 2**30
RECORD_BYTES = 32 * 2**20

TOO_LONG = f"the record is over the limit of {RECORD_BYTES // 2**20} MB. Shorten it, or check for an unclosed quote."


class BadRecord(KiError):
    """One record cannot be loaded. The others can."""


class BadFile(KiError):
    """A file cannot be read past some point."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
