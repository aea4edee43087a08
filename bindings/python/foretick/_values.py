"""What all plain values share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias, TypeVar, dataclass_transform

import numpy as np
from numpy.typing import NDArray

Class = TypeVar("Class", bound=type)


class Vec2(NamedTuple):
    """A point or a vector, as the engine gives it. It takes any pair of numbers."""

    x: float
    y: float


Pair: TypeAlias = Sequence[float] | NDArray[np.floating[Any]]
Pairs: TypeAlias = Sequence[Pair] | NDArray[np.floating[Any]]

ZERO = Vec2(0.0, 0.0)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value(cls: Class) -> Class:
    """Makes a frozen dataclass, since changing what was read would not change the world."""
    made: Any = dataclass(frozen=True, slots=True)(cls)
    return made  # type: ignore[no-any-return]


def same_fields(first: Any, second: Any) -> bool:
    """The `==` of a value that holds arrays, whose own gives an array."""
    if type(first) is not type(second):
        return False
    pairs = ((getattr(first, name), getattr(second, name)) for name in first.__slots__)
    return all(np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b for a, b in pairs)
