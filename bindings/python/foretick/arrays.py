"""Answers in bulk.

Each dtype has the fields of the class of the same name, so `events.type == "begin"` picks out rows
and `events[0].point` is one's point. A row for nothing has id 0, and NaN for its floats.
"""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core

__all__ = [
    "EVENT",
    "JOINT_STATE",
    "PATH_POINT",
    "QUERY_HIT",
    "SOLID_RUN",
    "STATE",
    "Groups",
    "Records",
]

if TYPE_CHECKING:

    class Records(np.recarray[Any, np.dtype[Any]]):
        """NumPy's own types forget that rows of a record array have its fields too."""

        def __getitem__(self, rows: Any) -> Any: ...

else:
    Records = np.recarray

Ids: TypeAlias = NDArray[np.uint64]
Floats: TypeAlias = NDArray[np.float64]

DTYPES: dict[str, np.dtype[Any]] = {
    name: np.dtype((np.record, np.dtype(layout, align=True)))
    for name, layout in _core.record_layouts.items()
}

STATE = DTYPES["state"]
"""`grounded` is false for what is no character."""
EVENT = DTYPES["event"]
JOINT_STATE = DTYPES["joint_state"]
QUERY_HIT = DTYPES["query_hit"]
PATH_POINT = DTYPES["path_point"]
"""`time_ms`, `position`, `velocity`, `angle`, and `jump`: it wrapped or was placed to get there."""
SOLID_RUN = DTYPES["solid_run"]
"""An unbroken stretch of the entity `id`, from its least y, `top`, to `bottom`."""

Items = TypeVar("Items", bound=NDArray[Any])


@dataclass(frozen=True, slots=True, eq=False)
class Groups(Generic[Items]):
    """An answer of any length for each query or plan of a batch. `groups[i]` is that of one."""

    items: Items
    """Those of all groups, in order."""
    starts: NDArray[np.int64]
    """Where each group starts among them, and where the last one ends."""

    @property
    def counts(self) -> NDArray[np.int64]:
        """How many items each group has."""
        return np.diff(self.starts)

    @property
    def owners(self) -> NDArray[np.int64]:
        """For each item, the index of its group."""
        return np.repeat(np.arange(len(self)), self.counts)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, index: SupportsIndex) -> Items:
        place = range(len(self))[operator.index(index)]
        return self.items[self.starts[place] : self.starts[place + 1]]  # type: ignore[return-value]

    def __iter__(self) -> Iterator[Items]:
        return (self[index] for index in range(len(self)))


def join_records(parts: Sequence[Records]) -> Records:
    """The rows of one or more arrays, in order."""
    joined = np.zeros((sum(map(len, parts)), *parts[0].shape[1:]), parts[0].dtype)
    return np.concatenate(parts, out=joined).view(type(parts[0]))


def join_groups(parts: Sequence[Groups[Any]]) -> Groups[Any]:
    starts = np.cumsum(np.concatenate([[0], *(part.counts for part in parts)]))
    return Groups(join_records([part.items for part in parts]), starts)
