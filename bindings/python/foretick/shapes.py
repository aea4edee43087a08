"""The shapes of entities. Each is placed by its entity's position and angle."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, field
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._values import ZERO, Pair, Pairs, value
from .errors import InvalidArgumentError, WrongTypeError

__all__ = [
    "Bitmap",
    "Box",
    "Capsule",
    "Chain",
    "Circle",
    "Compound",
    "Ellipse",
    "Mask",
    "Part",
    "Polygon",
    "Radial",
    "Shape",
    "SimpleShape",
]


@value
class Circle:
    """A disc, centred on the origin."""

    radius: float


@value
class Box:
    """A rectangle, centred on the origin."""

    width: float
    height: float


@value
class Radial:
    """A sprite's circle, of radius (width + height) / 4."""

    width: float
    height: float


@value
class Ellipse:
    """A true ellipse, centred on the origin."""

    width: float
    height: float


@value
class Capsule:
    """Every point within `radius` of the line from `a` to `b`."""

    a: Pair
    b: Pair
    radius: float


@value
class Polygon:
    """An outline that does not cross itself. It may be concave, and wind either way."""

    points: Pairs


@value
class Chain:
    """An open line, solid from both sides. It has no area, so it cannot be dynamic."""

    points: Pairs


SimpleShape: TypeAlias = Circle | Box | Radial | Ellipse | Capsule | Polygon | Chain


@value
class Part:
    """One shape of a compound. What it gives of material and filter stands for the entity's own."""

    shape: SimpleShape
    _: KW_ONLY
    position: Pair = ZERO
    angle: float = 0
    density: float | None = None
    restitution: float | None = None
    friction: float | None = None
    rolling_resistance: float | None = None
    surface_speed: float | None = None
    layer: str | None = None
    collides_with: Sequence[str] | None = None
    sensor: bool = False
    """It pushes nothing and weighs nothing, and has a `begin` and an `end` of its own."""


@value
class Compound:
    """Several shapes that move as one. Where parts overlap, their mass counts twice."""

    parts: Sequence[Part]


@value
class Bitmap:
    """A grid of pixels, each solid or clear."""

    width: int
    height: int
    packed: bytes = field(repr=False)
    """Rows of (width + 7) // 8 bytes. Column c is bit c % 8, from the lowest, of byte c // 8."""

    @classmethod
    def from_array(cls, pixels: ArrayLike) -> Bitmap:
        """From rows of pixels, in which any but 0 is solid."""
        solid = np.asarray(pixels, dtype=bool)
        if solid.ndim != 2:
            raise InvalidArgumentError(f"must have 2 dimensions, not {solid.ndim}", field="pixels")
        height, width = solid.shape
        return cls(width, height, np.packbits(solid, axis=1, bitorder="little").tobytes())

    @classmethod
    def from_text(cls, rows: Sequence[str]) -> Bitmap:
        """From rows of equal length, in which `#` is solid and any other character is clear."""
        if isinstance(rows, str):
            raise WrongTypeError("must be a list of rows, not one str", field="rows")
        if len({len(row) for row in rows}) != 1:
            raise InvalidArgumentError("must be one or more, of equal length", field="rows")
        return cls.from_array([[pixel == "#" for pixel in row] for row in rows])

    def to_array(self) -> NDArray[np.bool_]:
        """An array of `height` by `width`, true where a pixel is solid."""
        rows = np.frombuffer(self.packed, np.uint8).reshape(self.height, -1)
        return np.unpackbits(rows, axis=1, count=self.width, bitorder="little").view(np.bool_)


@value
class Mask:
    """The solid pixels of a bitmap, whose rows run toward +y. It cannot be dynamic."""

    bitmap: Bitmap
    pixel_size: float = 1
    origin: Pair | None = None
    """The point of the bitmap, in pixels, that is at the entity's position. Default: its centre."""


Shape: TypeAlias = SimpleShape | Compound | Mask
