"""The rules of a world, and its limits."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, field
from typing import Literal, TypeAlias

from ._values import ZERO, Pair, value

__all__ = ["Bounds", "Edge", "LayerPair", "Limits", "Settings"]

Edge: TypeAlias = Literal["bounce", "wrap", "destroy"]


@value
class Bounds:
    """The edges of a world, and what they do to an entity that moves."""

    min: Pair
    max: Pair
    edge: Edge = "bounce"


@value
class LayerPair:
    """How two layers meet, in place of what their own materials would give."""

    a: str
    b: str
    _: KW_ONLY
    restitution: float | None = None
    friction: float | None = None


@value
class Settings:
    """The rules of a world. They are part of its state, so they are hashed and saved."""

    _: KW_ONLY
    tick_rate: int = 60
    gravity: Pair = ZERO
    seed: int = 0
    bounds: Bounds | None = None
    sleep: bool = True
    """Whether entities at rest fall asleep."""
    layer_pairs: Sequence[LayerPair] = field(default_factory=list)


@value
class Limits:
    """A call that would pass one of these raises `LimitExceededError`, and changes nothing."""

    _: KW_ONLY
    max_entities: int = 2_000_000
    max_contacts: int = 1_000_000
    max_candidates: int = 16_000_000
    """Pairs that leave the grid in one tick."""
    max_horizon: int = 1_000_000
    """How many ticks a prediction may look ahead."""
    max_path_points: int = 10_000_000
    max_events: int = 2_000_000
    max_joints: int = 500_000
