"""A world as an SVG picture of bounded size, for a notebook."""

from __future__ import annotations

import html
import math
import zlib
from typing import TYPE_CHECKING

import numpy as np

from ._values import Pair, Pairs
from .entities import Area, Entity
from .shapes import Box, Capsule, Chain, Circle, Compound, Ellipse, Mask, Polygon, Radial, Shape

if TYPE_CHECKING:
    from .world import World

_LONGER_SIDE = 640
_CAPTION_HEIGHT = 20
_MAX_CHARACTERS = 500_000
_MAX_JOINTS = 1000
_MAX_NAME = 80
_MAX_MASK_SIDE = 128
_STATIC_COLOR = "#8a8f98"
_COLORS = ("#4477aa", "#ee6677", "#228833", "#ccbb44", "#66ccee", "#aa3377")


def draw(world: World) -> str:
    """Gravity points down the page. Without any, y points up."""
    figures, drawn = _entities(world)
    low, high = _extent(world, drawn)
    scale = _LONGER_SIDE / max(*(high - low), 1e-9)
    width, height = np.maximum((high - low) * scale, 1)
    top, y_scale = (low[1], scale) if world.settings.gravity[1] > 0 else (high[1], -scale)

    shown = "" if len(drawn) == len(world) else f"the first {len(drawn):,} of "
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{max(width, 320):.0f}"'
        f' height="{height + _CAPTION_HEIGHT:.0f}">'
        f'<svg width="{width:.0f}" height="{height:.0f}">'
        '<rect width="100%" height="100%" fill="#f6f7f9"/>'
        f'<g transform="scale({scale:.9g} {y_scale:.9g}) translate({_xy((-low[0], -top))})"'
        f' stroke-width="{1.5 / scale:.6g}" fill="currentColor">{figures}{_joints(world)}</g></svg>'
        f'<text y="{height + 15:.0f}" font-family="sans-serif" font-size="12" fill="#777">'
        f"Tick {world.tick:,}: {shown}{len(world):,} entities</text></svg>"
    )


def _entities(world: World) -> tuple[str, list[int]]:
    """As many as fit, and their ids."""
    figures, drawn, room = [], [], _MAX_CHARACTERS
    for id in world:
        figure = _entity(world.entity(id))
        room -= len(figure)
        if room < 0:
            break
        figures.append(figure)
        drawn.append(id)
    return "".join(figures), drawn


def _extent(world: World, drawn: list[int]) -> tuple[np.ndarray, np.ndarray]:
    bounds = world.settings.bounds
    areas = [bounds] if bounds else [world.bounds_of(id) for id in drawn] or [Area((0, 0), (4, 1))]
    low = np.min([area.min for area in areas], axis=0)
    high = np.max([area.max for area in areas], axis=0)
    margin = 0 if bounds else max(high - low) / 50
    return low - margin, high + margin


def _entity(entity: Entity) -> str:
    color = _COLORS[zlib.crc32(entity.layer.encode()) % len(_COLORS)]
    name = "".join(filter(str.isprintable, entity.name[:_MAX_NAME]))
    return (
        f'<g color="{_STATIC_COLOR if entity.motion == "static" else color}"'
        f' opacity="{0.35 if entity.sensor else 0.9}" {_placed(entity.position, entity.angle)}>'
        f"<title>{entity.id} {html.escape(name)}</title>{_shape(entity.shape)}</g>"
    )


def _joints(world: World) -> str:
    joints = world.joint_states()[:_MAX_JOINTS]
    ends = zip(joints["anchor_a"], joints["anchor_b"], strict=True)
    lines = "".join(f"M{_xy(a)}L{_xy(b)}" for a, b in ends)
    return f'<path d="{lines}" stroke="#222" stroke-linecap="round"/>' if lines else ""


def _shape(shape: Shape) -> str:
    match shape:
        case Circle(radius):
            return f'<circle r="{radius:.6g}"/>'
        case Radial(width, height):
            return _shape(Circle((width + height) / 4))
        case Box(width, height):
            corner = _xy((-width / 2, -height / 2))
            return f'<path d="M{corner}h{width:.6g}v{height:.6g}h{-width:.6g}z"/>'
        case Ellipse(width, height):
            return f'<ellipse rx="{width / 2:.6g}" ry="{height / 2:.6g}"/>'
        case Capsule(a, b, radius):
            return (
                f'<path d="M{_xy(a)}L{_xy(b)}" stroke="currentColor"'
                f' stroke-width="{2 * radius:.6g}" stroke-linecap="round"/>'
            )
        case Polygon(points):
            return f'<polygon points="{_points(points)}"/>'
        case Chain(points):
            return f'<polyline points="{_points(points)}" fill="none" stroke="currentColor"/>'
        case Compound(parts):
            return "".join(
                f"<g {_placed(part.position, part.angle)}>{_shape(part.shape)}</g>"
                for part in parts
            )
        case Mask():
            return _mask(shape)


def _mask(mask: Mask) -> str:
    """A rectangle for each run of solid pixels. Of a large bitmap, only every so many are seen."""
    bitmap = mask.bitmap
    stride = math.ceil(max(bitmap.width, bitmap.height) / _MAX_MASK_SIDE)
    packed = np.frombuffer(bitmap.packed, np.uint8).reshape(bitmap.height, -1)[::stride]
    solid = np.unpackbits(packed, axis=1, count=bitmap.width, bitorder="little")[:, ::stride]
    edges = np.argwhere(np.diff(solid, axis=1, prepend=0, append=0)).reshape(-1, 4)
    runs = "".join(f"M{start} {row}H{end}v1H{start}z" for row, start, _, end in edges)

    x, y = (bitmap.width / 2, bitmap.height / 2) if mask.origin is None else mask.origin
    place = f"scale({mask.pixel_size:.6g}) translate({_xy((-x, -y))}) scale({stride})"
    return f'<path transform="{place}" d="{runs}"/>'


def _placed(position: Pair, angle: float) -> str:
    return f'transform="translate({_xy(position)}) rotate({math.degrees(angle) % 360:.5g})"'


def _points(points: Pairs) -> str:
    return " ".join(map(_xy, points))


def _xy(point: Pair) -> str:
    return f"{point[0]:.9g},{point[1]:.9g}"
