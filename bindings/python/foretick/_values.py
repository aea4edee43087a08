"""What all plain values share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, NamedTuple, TypeAlias, TypeVar, dataclass_transform

import numpy as np
from numpy.typing import NDArray

Class = TypeVar("Class", bound=type)


class Vec2(NamedTuple):
    """A point or a vector, as the engine gives it. It takes any pair of numbers.

    It is a tuple, but its arithmetic is a vector's, and `abs` is its length. With a NumPy array,
    the result is an array.
    """

    x: float
    y: float

    def __add__(self, other: Sequence[float]) -> "Vec2":  # type: ignore[override]
        if not isinstance(other, Sequence):
            return NotImplemented
        x, y = other
        return Vec2(self.x + x, self.y + y)

    def __radd__(self, other: Sequence[float]) -> "Vec2":
        return self.__add__(other)

    def __sub__(self, other: Sequence[float]) -> "Vec2":
        if not isinstance(other, Sequence):
            return NotImplemented
        x, y = other
        return Vec2(self.x - x, self.y - y)

    def __rsub__(self, other: Sequence[float]) -> "Vec2":
        return (-self).__add__(other)

    def __mul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        if not isinstance(factor, Real):
            return NotImplemented
        return Vec2(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return self.__mul__(factor)

    def __truediv__(self, divisor: float) -> "Vec2":
        if not isinstance(divisor, Real):
            return NotImplemented
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> "Vec2":
        return Vec2(-self.x, -self.y)

    def __abs__(self) -> float:
        # Unlike `math.hypot`, this has the same bits everywhere.
        return math.sqrt(self.x * self.x + self.y * self.y)


Pair: TypeAlias = Sequence[float] | NDArray[np.floating[Any]]
Pairs: TypeAlias = Sequence[Pair] | NDArray[np.floating[Any]]

MaybeNone: TypeAlias = Any
"""Marks what is None only if it was not asked for, so that one who asked need not check."""

ZERO = Vec2(0.0, 0.0)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value(cls: Class) -> Class:
    """Makes a frozen dataclass, since changing what was read would not change the world."""
    made: Any = dataclass(frozen=True, slots=True)(cls)
    made.__eq__ = _same_fields
    return made  # type: ignore[no-any-return]


def _same_fields(first: Any, second: Any) -> Any:
    if type(first) is not type(second):
        return NotImplemented
    return all(
        _same(getattr(first, each.name), getattr(second, each.name)) for each in fields(first)
    )


def _same(a: Any, b: Any) -> bool:
    """Lists, tuples and arrays compare by their items, since a field may be any of them."""
    if a is b:
        return True
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return a is not None and b is not None and np.array_equal(a, b)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(_same, a, b))
    return bool(a == b)
