"""Joints. A kind's field that is None takes its default, or is left as it is by `SetJoint`."""

from dataclasses import KW_ONLY
from typing import TypeAlias

from ._values import Pair, value

__all__ = [
    "Distance",
    "Drive",
    "Gear",
    "Joint",
    "JointKind",
    "JointLimits",
    "JointMotor",
    "JointSpring",
    "Prismatic",
    "Pulley",
    "Revolute",
    "Weld",
    "Wheel",
]


@value
class JointLimits:
    """The range of a joint's coordinate. A side that is left out is open."""

    min: float | None = None
    max: float | None = None


@value
class JointMotor:
    """Drives a joint at a speed, with no more than `max_force`: a torque where it turns."""

    speed: float | None = None
    max_force: float | None = None


@value
class JointSpring:
    """Pulls a joint's coordinate toward a target, at one frequency whatever the masses."""

    hertz: float | None = None
    damping_ratio: float | None = None
    target: float | None = None
    """Default: the coordinate as made, or a `length`."""


@value
class _Actuated:
    _: KW_ONLY
    limits: JointLimits | None = None
    motor: JointMotor | None = None
    spring: JointSpring | None = None


@value
class Revolute(_Actuated):
    """A hinge. Its coordinate is the angle, counted past full turns."""


@value
class Prismatic(_Actuated):
    """A slider that does not turn. Its coordinate is the travel along the axis."""

    axis: Pair | None = None
    """In `a`'s frame. Default: +x."""


@value
class Wheel(_Actuated):
    """A slider on which `b` turns. The motor turns it, and the coordinate is the travel."""

    axis: Pair | None = None
    """In `a`'s frame. Default: +y."""


@value
class Distance(_Actuated):
    """A rod, unless it has limits, a motor or a spring; with limits alone, a rope."""

    length: float | None = None
    """Default: as made."""


@value
class Weld:
    """Holds both anchors together, and the angle. A spring makes it soft."""

    spring: JointSpring | None = None


@value
class Drive:
    """Moves `b` at a velocity, or drags its anchor to a `target` by a spring, in `a`'s frame."""

    _: KW_ONLY
    max_force: float | None = None
    max_torque: float | None = None
    velocity: Pair | None = None
    angular_velocity: float | None = None
    target: Pair | None = None
    spring: JointSpring | None = None


@value
class Pulley:
    """A rope over two fixed points. `a`'s length plus `ratio` times `b`'s never passes `length`."""

    over_a: Pair | None = None
    over_b: Pair | None = None
    ratio: float | None = None
    length: float | None = None


@value
class Gear:
    """`b` turns `ratio` times as fast as `a`, both against the carrier: 0 for the world."""

    ratio: float | None = None
    carrier: int = 0


JointKind: TypeAlias = Revolute | Prismatic | Wheel | Distance | Weld | Drive | Pulley | Gear


@value
class Joint:
    """Everything that describes a joint.

    With no anchor, a distance or a pulley uses the two origins, and other kinds share `b`'s.
    """

    kind: JointKind
    _: KW_ONLY
    a: int = 0
    """0 for the world."""
    b: int
    id: int = 0
    """0 has one assigned. Joints are numbered apart from entities."""
    name: str = ""
    user_data: int = 0

    anchor: Pair | None = None
    """One world point for both, as they stand when it is made."""
    anchor_a: Pair | None = None
    """Or a point in each one's own frame."""
    anchor_b: Pair | None = None
    reference_angle: float | None = None
    """`b`'s angle less `a`'s at which the joint's own is 0. Default: as they stand."""

    collide: bool = False
    break_force: float | None = None
    """It is removed, with a `break` event, when it would carry more."""
    break_torque: float | None = None
