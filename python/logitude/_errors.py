"""Errors, notes and warnings."""

import sys
import warnings
from collections.abc import Iterable
from typing import NamedTuple


class Error(Exception):
    """The base of logitude's errors. The message says what is wrong, where, and what to do."""


class RequestError(Error, ValueError):
    """The request is wrong whatever the data: an unknown keyword, a bad formula."""


class DataError(Error, ValueError):
    """The data do not fit the request: an unknown column, an outcome that never varies."""


class NoAnswerError(Error):
    """The answer does not exist: the outcome is separated, or effects have no baseline."""


class Note(NamedTuple):
    """Something that the reader of a result should know.

    Attributes:
        code: A stable name for programs, such as "collinear" or "missing".
        message: The note in words.
        needs_attention: Whether it may change what the reader concludes.
    """

    code: str
    message: str
    needs_attention: bool


class NoteWarning(UserWarning):
    """A note that needs attention, given when its result is computed."""


def warn_of(notes: Iterable[Note]) -> None:
    """Warns at the caller's own line, however deep in the package this is."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for note in notes:
        if note.needs_attention:
            warnings.warn(note.message, NoteWarning, stacklevel=level)
