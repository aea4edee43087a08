"""All that the native module takes from Python."""

from collections.abc import Mapping as Mapping
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

import foretick

from . import errors
from ._callbacks import behavior_exception, without_mark
from ._callbacks import call_back as call_back
from ._callbacks import take_turn as take_turn
from ._values import Vec2 as Vec2
from .arrays import DTYPES, Groups
from .shapes import Bitmap as Bitmap
from .space import QueryFilter

NumpyBool = np.bool_

# The engine's structs that users give as keywords, and never see.
_PRIVATE_CLASSES = {"query_filter": QueryFilter} | dict.fromkeys(
    ["nearest", "placed_shape", "ray", "rollout", "shape_cast", "until", "window"],
    SimpleNamespace,
)

_EXCEPTIONS: dict[str, type[errors.Error]] = {
    "invalid_argument": errors.InvalidArgumentError,
    "wrong_type": errors.WrongTypeError,
    "not_found": errors.NotFoundError,
    "already_exists": errors.AlreadyExistsError,
    "conflict": errors.ConflictError,
    "too_late": errors.TooLateError,
    "limit_exceeded": errors.LimitExceededError,
    "damaged_data": errors.DamagedDataError,
    "io_failure": errors.FileError,
    "cancelled": errors.CancelledError,
}

_ROWS: dict[str, np.dtype[Any]] = DTYPES | {
    "vec2": np.dtype((np.float64, (2,))),
    "id": np.dtype(np.uint64),
}


def value_class(name: str) -> object:
    """The class for one of the engine's structs, by its name in snake case."""
    return _PRIVATE_CLASSES.get(name) or getattr(foretick, name.title().replace("_", ""))


def exception_for(code: str, field: str, reason: str) -> BaseException:
    raised = behavior_exception(field, reason)
    return _EXCEPTIONS[code](reason, field=without_mark(field)) if raised is None else raised


def groups_of(items: NDArray[Any], starts: NDArray[np.uint64]) -> Groups[NDArray[Any]]:
    return Groups(items, starts.view(np.int64))


def array_for(kind: str, rows: int, out: object) -> NDArray[Any]:
    """An array to fill: a new one, or the first rows of `out`."""
    row = _ROWS[kind]
    array_type = np.recarray if row.names else np.ndarray
    if out is None:
        # Given no memory, NumPy would visit each field to clear what is about to be written.
        return np.ndarray.__new__(array_type, rows, row, np.empty(rows * row.itemsize, np.uint8))

    if not isinstance(out, np.ndarray) or out.dtype != row.base:
        wanted = f"foretick.{kind.upper()}" if row.names else row.base
        raise errors.WrongTypeError(f"must be a NumPy array of {wanted}", field="out")
    if out.ndim == 0 or out.shape[1:] != row.shape or len(out) < rows:
        reason = f"must have the shape {(rows, *row.shape)} or more rows, not {out.shape}"
        raise errors.InvalidArgumentError(reason, field="out")
    if not (out.flags.c_contiguous and out.flags.writeable):
        raise errors.InvalidArgumentError("must be contiguous and writeable", field="out")
    filled = out if len(out) == rows else out[:rows]
    return filled if type(filled) is array_type else filled.view(array_type)
