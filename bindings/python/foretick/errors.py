"""What a refused call raises. The object that it was called on is left as it was."""

import errno
import re

__all__ = [
    "AlreadyExistsError",
    "CancelledError",
    "ConflictError",
    "DamagedDataError",
    "Error",
    "FileError",
    "InvalidArgumentError",
    "LimitExceededError",
    "MissingFileError",
    "NotFoundError",
    "TooLateError",
    "WrongTypeError",
]


class Error(Exception):
    """The base of them all. It reads "field: reason"."""

    field: str
    """The path to the value at fault, such as `shape.circle.radius`. It may be empty."""
    reason: str

    def __init__(self, reason: str, *, field: str = "") -> None:
        super().__init__(f"{field}: {reason}" if field else reason)
        self.field = field
        self.reason = reason


class InvalidArgumentError(Error, ValueError):
    """A value is malformed or out of range."""


class WrongTypeError(Error, TypeError):
    """A value is of the wrong type."""


class NotFoundError(Error, LookupError):
    """There is no such entity, joint, behaviour or file."""


class AlreadyExistsError(Error, ValueError):
    """The id is taken."""


class ConflictError(Error, ValueError):
    """Two different commands share a name and a revision."""


class TooLateError(Error, ValueError):
    """The time is before the earliest one that is kept."""


class LimitExceededError(Error, RuntimeError):
    """The call would pass one of the `Limits`."""


class DamagedDataError(Error, ValueError):
    """A snapshot is cut short, altered or from a later release."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class MissingFileError(FileError, NotFoundError, FileNotFoundError):
    """The file that was named does not exist."""

    errno = errno.ENOENT


class CancelledError(Error):
    """A stop check ended the call."""


def renumber(error: Exception, rows: str, first: int) -> None:
    """Makes an error count among all rows, and not in a slice that starts at `first`.

    `rows` is a pattern for the name before the index.
    """

    def shifted(text: str) -> str:
        return re.sub(rf"^({rows})\[(\d+)]", lambda row: f"{row[1]}[{first + int(row[2])}]", text)

    if isinstance(error, Error):
        error.field = shifted(error.field)
        error.args = (shifted(error.args[0]),)
    if notes := getattr(error, "__notes__", None):
        notes[-1] = shifted(notes[-1])
