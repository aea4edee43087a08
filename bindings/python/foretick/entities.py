"""Entities, and the behaviours that they may have."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, field
from typing import Literal, TypeAlias

from ._values import ZERO, Pair, Pairs, value
from .shapes import Shape

__all__ = [
    "Accelerate",
    "Area",
    "Behavior",
    "Character",
    "Custom",
    "Emit",
    "Entity",
    "Flee",
    "FollowWaypoints",
    "Motion",
    "OnHit",
    "Pattern",
    "Seek",
    "Target",
    "Wander",
]

Motion: TypeAlias = Literal["dynamic", "kinematic", "static", "character"]
Pattern: TypeAlias = Literal["spread", "aimed", "ring", "spiral"]


@value
class Area:
    """An upright box."""

    min: Pair
    max: Pair


@value
class Target:
    """The entity with `id` or, if that is 0, the nearest other one on `layer`."""

    id: int = 0
    layer: str = ""
    range: float | None = None
    """Anything further away is ignored."""


@value
class Seek:
    """Heads for a target. Without one, it keeps its velocity."""

    target: Target
    speed: float
    turn_rate: float | None = None
    """Radians per second. Default: it turns at once."""


@value
class Flee:
    """Heads away from a target. Without one, it keeps its velocity."""

    target: Target
    speed: float
    turn_rate: float | None = None


@value
class FollowWaypoints:
    """Visits each point in turn, then starts again or stops."""

    points: Pairs
    speed: float
    loop: bool = False


@value
class Wander:
    """Keeps a speed, and turns at random by up to `turn_rate` radians per second."""

    speed: float
    turn_rate: float = 0


@value
class Accelerate:
    """Gains speed along its velocity, or along its angle from rest, and turns that velocity."""

    acceleration: float = 0
    turn_rate: float = 0
    max_speed: float | None = None


@value
class Emit:
    """Fires a volley of `count` shots at once, and then at each interval."""

    shot: Entity
    """Its position, velocity and angle turn with the way that it is fired."""
    _: KW_ONLY
    pattern: Pattern = "spread"
    count: int = 1
    speed: float = 0
    interval_ms: float = 1000
    angle: float = 0
    """Added to every heading."""
    arc: float = 0
    """From the first shot of a fan to the last."""
    turn: float = 0
    """Of a spiral, with each volley."""
    target: Target = field(default=Target())


@value
class Custom:
    """A Python function or a plug-in's, by its name, and the numbers that it keeps."""

    name: str
    state: Sequence[float] = field(default_factory=list)


Behavior: TypeAlias = Seek | Flee | FollowWaypoints | Wander | Accelerate | Emit | Custom


@value
class Character:
    """How a character moves. Up is against gravity."""

    _: KW_ONLY
    max_slope: float = 0.8
    """Radians. It stands on anything flatter, and slides down the rest."""
    step_height: float = 0
    walk: float = 0
    """Its level speed, positive toward +x."""
    push_force: float | None = None
    """The most that it pushes a dynamic body with. Default: nothing dynamic stops it."""
    has_weight: bool = False
    blocks: bool = False
    """Two characters that both have this stop and bear each other."""


@value
class OnHit:
    """What happens to an entity at the instant that one of its contacts begins."""

    _: KW_ONLY
    destroy: bool = False
    layers: Sequence[str] | None = None
    """Those that set it off. Default: all."""
    respawn: Area | None = None
    """Moves it to a random point there."""
    spawn: Entity | None = None
    """Appears at the point of the hit."""


@value
class Entity:
    """Everything that describes an entity. Angles are radians, and rates are per second."""

    shape: Shape
    _: KW_ONLY
    id: int = 0
    """0 has one assigned."""
    name: str = ""
    user_data: int = 0

    position: Pair = ZERO
    velocity: Pair = ZERO
    angle: float = 0
    angular_velocity: float = 0
    motion: Motion = "dynamic"

    mass: float | None = None
    """Default: area times density."""
    density: float = 1
    gravity_scale: float = 1
    linear_damping: float = 0
    angular_damping: float = 0
    fixed_rotation: bool = False

    restitution: float = 0
    """From 0 to 1. A pair takes the larger."""
    friction: float = 0.6
    """A pair takes the geometric mean."""
    rolling_resistance: float = 0
    surface_speed: float = 0
    """How fast its outline runs round it, as a belt does."""
    sensor: bool = False
    """It reports contacts and pushes nothing."""
    one_way: Pair | None = None
    """The direction, in its own frame, that its only solid face looks in."""
    impact_threshold: float | None = None
    """The least impulse, over one tick, that gives an `impact` event. Default: none does."""

    layer: str = "default"
    collides_with: Sequence[str] | None = None
    """Layers. Default: all."""
    group: int = 0
    """Members of one non-zero group ignore each other."""
    collidable: bool = True

    on_hit: OnHit = field(default=OnHit())
    lifetime_ms: float | None = None
    behaviors: Sequence[Behavior] = field(default_factory=list)
    inputs: Mapping[str, float] = field(default_factory=dict)
    character: Character = field(default=Character())
