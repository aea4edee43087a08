"""Spatial queries."""

import math
from collections.abc import Callable, Sequence, Sized
from dataclasses import KW_ONLY
from types import SimpleNamespace
from typing import Any, Self, TypedDict, TypeVar, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import check_keywords
from ._values import ZERO, Pair, value
from .arrays import Floats, Groups, Ids, Records, join_groups, join_records
from .errors import Error, InvalidArgumentError, WrongTypeError, renumber
from .observations import QueryHit
from .shapes import Shape

__all__ = ["Space"]

_QUERIES_PER_SLICE = 4096

Answers = TypeVar("Answers")


class Filter(TypedDict, total=False):
    """The keywords that say which entities a query sees."""

    layers: Sequence[str] | None
    ignore: int
    sensors: bool
    non_collidable: bool


@value
class QueryFilter:
    _: KW_ONLY
    layers: Sequence[str] | None = None
    ignore: int = 0
    sensors: bool = False
    non_collidable: bool = False


class Queries:
    """What both a space and a behaviour can ask.

    Each query also takes `layers` (default: all), `ignore` (an id), `sensors` and `non_collidable`
    (whether such entities count). Ids come in rising order, and hits by (distance, id).
    """

    __slots__ = ()
    _native: "_core.Queries"

    def at(self, point: Pair, **filter: Unpack[Filter]) -> list[int]:
        """The entities that contain a point, or have it on their outline."""
        return self._native.at(point, _filter_of(filter))

    def overlapping(
        self, shape: Shape, position: Pair = ZERO, angle: float = 0, **filter: Unpack[Filter]
    ) -> list[int]:
        """The entities that overlap a shape. Exact touching is no overlap."""
        placed = SimpleNamespace(shape=shape, position=position, angle=angle)
        return self._native.overlapping(placed, _filter_of(filter))

    def nearest(
        self, point: Pair, count: int = 1, max_distance: float = math.inf, **filter: Unpack[Filter]
    ) -> Records:
        """The entities whose outlines are closest to a point, as `QUERY_HIT` rows."""
        search = SimpleNamespace(point=point, count=count, max_distance=max_distance)
        return self._native.nearest(search, _filter_of(filter))

    def cast_ray(self, from_: Pair, to: Pair, **filter: Unpack[Filter]) -> QueryHit | None:
        """The first entity that a ray touches."""
        return self._native.cast_ray(_cast(from_, to), _filter_of(filter))

    def cast_shape(
        self, shape: Shape, from_: Pair, to: Pair, angle: float = 0, **filter: Unpack[Filter]
    ) -> QueryHit | None:
        """The first entity that a shape would overlap, as it slides without turning."""
        cast = _cast(from_, to, shape=shape, angle=angle)
        return self._native.cast_shape(cast, _filter_of(filter))


class Space(Queries):
    """Every entity at one instant, from `World.space`. It never changes.

    The `_each` forms answer a batch in parallel. Each of their arguments has a row for each query,
    or is one value for all.
    """

    __slots__ = ("_native",)
    _native: _core.Space

    def __init__(self, native: _core.Space) -> None:
        self._native = native

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def column_at(self, point: Pair, **filter: Unpack[Filter]) -> Records:
        """For each entity at a point, how far up and down it stays solid, as `SOLID_RUN` rows."""
        return self._native.column_at(point, _filter_of(filter))

    def cast_ray_all(self, from_: Pair, to: Pair, **filter: Unpack[Filter]) -> Records:
        """Every entity that a ray touches, where it first does, as `QUERY_HIT` rows."""
        return self._native.cast_ray_all(_cast(from_, to), _filter_of(filter))

    def at_each(self, points: ArrayLike, **filter: Unpack[Filter]) -> Groups[Ids]:
        """`at`, for a batch."""
        return _in_slices(self._native.at_each, [_points("points", points)], filter)

    def column_at_each(self, points: ArrayLike, **filter: Unpack[Filter]) -> Groups[Records]:
        """`column_at`, for a batch."""
        return _in_slices(self._native.column_at_each, [_points("points", points)], filter)

    def overlapping_each(
        self,
        shapes: Shape | Sequence[Shape],
        positions: ArrayLike,
        angles: ArrayLike = 0,
        **filter: Unpack[Filter],
    ) -> Groups[Ids]:
        """`overlapping`, for a batch."""
        batch = _batch(_column(shapes), _points("positions", positions), _column(angles))
        return _in_slices(self._native.overlapping_each, batch, filter)

    def nearest_each(
        self,
        points: ArrayLike,
        count: ArrayLike = 1,
        max_distance: ArrayLike = math.inf,
        **filter: Unpack[Filter],
    ) -> Groups[Records]:
        """`nearest`, for a batch."""
        batch = _batch(_points("points", points), _column(count), _column(max_distance))
        return _in_slices(self._native.nearest_each, batch, filter)

    def cast_ray_each(self, from_: ArrayLike, to: ArrayLike, **filter: Unpack[Filter]) -> Records:
        """A `QUERY_HIT` row for each ray. That of a miss has id 0."""
        batch = _batch(_points("from", from_), _points("to", to))
        return _in_slices(self._native.cast_ray_each, batch, filter)

    def cast_ray_all_each(
        self, from_: ArrayLike, to: ArrayLike, **filter: Unpack[Filter]
    ) -> Groups[Records]:
        """`cast_ray_all`, for a batch."""
        batch = _batch(_points("from", from_), _points("to", to))
        return _in_slices(self._native.cast_ray_all_each, batch, filter)

    def cast_shape_each(
        self,
        shapes: Shape | Sequence[Shape],
        from_: ArrayLike,
        to: ArrayLike,
        angles: ArrayLike = 0,
        **filter: Unpack[Filter],
    ) -> Records:
        """A `QUERY_HIT` row for each cast. That of a miss has id 0."""
        batch = _batch(_column(shapes), _points("from", from_), _points("to", to), _column(angles))
        return _in_slices(self._native.cast_shape_each, batch, filter)


def _filter_of(keywords: Filter) -> QueryFilter:
    check_keywords(keywords, Filter.__annotations__)
    return QueryFilter(**keywords)


def _in_slices(ask: Callable[..., Answers], batch: Sequence[Any], keywords: Filter) -> Answers:
    """Answers a batch a slice at a time, so that Python can act on Ctrl+C in between."""
    filter = _filter_of(keywords)
    parts: list[Any] = []
    for first in range(0, len(batch[0]) or 1, _QUERIES_PER_SLICE):
        columns = (column[first : first + _QUERIES_PER_SLICE] for column in batch)
        try:
            parts.append(ask(*columns, filter))
        except Error as error:
            renumber(error, r"(?!layers)\w+", first)
            raise

    join: Any = join_groups if isinstance(parts[0], Groups) else join_records
    answers: Answers = parts[0] if len(parts) == 1 else join(parts)
    return answers


def _cast(from_: Pair, to: Pair, **more: object) -> SimpleNamespace:
    return SimpleNamespace(**{"from": from_, "to": to}, **more)


def _points(field: str, points: ArrayLike) -> Floats:
    try:
        array = np.asarray(points, dtype=np.float64)
    except (TypeError, ValueError) as error:
        kind = WrongTypeError if isinstance(error, TypeError) else InvalidArgumentError
        raise kind("must be an array or a list of pairs of numbers", field=field) from error
    if array.shape not in {(0,), (2,), (*array.shape[:1], 2)}:
        raise InvalidArgumentError(f"must have the shape (n, 2), not {array.shape}", field=field)
    return array.reshape(-1, 2)


def _column(values: Any) -> list[Any]:
    if isinstance(values, np.ndarray):
        values = values.tolist()
    return list(values) if isinstance(values, Sized) else [values]  # type: ignore[call-overload]


def _batch(*columns: list[Any] | Floats) -> list[list[Any] | Floats]:
    """Repeats each column of one row to the length of the others."""
    lengths = {len(column) for column in columns} - {1} or {1}
    if len(lengths) > 1:
        raise InvalidArgumentError(f"a batch's arguments differ in length: {sorted(lengths)}")
    rows = lengths.pop()
    return [column if len(column) == rows else _repeated(column, rows) for column in columns]


def _repeated(column: list[Any] | Floats, rows: int) -> list[Any] | Floats:
    return column * rows if isinstance(column, list) else column.repeat(rows, axis=0)
