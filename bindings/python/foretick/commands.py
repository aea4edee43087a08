"""Actions, which change a world, and the commands that give them a tick and a name."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY
from typing import TypeAlias

from ._values import Pair, value
from .entities import Behavior, Character, Entity, Motion, OnHit
from .joints import Joint, JointKind
from .shapes import Shape

__all__ = [
    "Action",
    "AddJoint",
    "ApplyForce",
    "ApplyImpulse",
    "ApplyTorque",
    "Blast",
    "Carve",
    "Command",
    "CutJump",
    "Destroy",
    "Drop",
    "Fill",
    "Jump",
    "KnockBack",
    "Plan",
    "Receipt",
    "RemoveJoint",
    "SetAngle",
    "SetAngularVelocity",
    "SetBehaviors",
    "SetFilter",
    "SetGravity",
    "SetInput",
    "SetJoint",
    "SetMaterial",
    "SetPosition",
    "SetProperties",
    "SetShape",
    "SetVelocity",
    "Spawn",
    "Wake",
    "Walk",
    "Withdraw",
]


@value
class Withdraw:
    """Does nothing. With a command's name and a higher revision, it takes that command back."""


@value
class Spawn:
    """Adds an entity. Without an id, it gets `spawned_id` of the command's name."""

    entity: Entity


@value
class Destroy:
    """Removes an entity."""

    id: int


@value
class SetPosition:
    """Places an entity, without sweeping it there."""

    id: int
    position: Pair


@value
class SetVelocity:
    """Sets the velocity of the centre of mass. A static entity skips it."""

    id: int
    velocity: Pair


@value
class SetAngle:
    """Turns an entity about its origin, without sweeping it there."""

    id: int
    angle: float


@value
class SetAngularVelocity:
    """Sets how fast an entity turns. A static entity or a character skips it."""

    id: int
    angular_velocity: float


@value
class ApplyImpulse:
    """Changes a dynamic entity's momentum at once, at a world point or its centre of mass."""

    id: int
    impulse: Pair
    point: Pair | None = None


@value
class ApplyForce:
    """Pushes a dynamic entity for one tick, at a world point or its centre of mass."""

    id: int
    force: Pair
    point: Pair | None = None


@value
class ApplyTorque:
    """Twists a dynamic entity for one tick."""

    id: int
    torque: float


@value
class SetShape:
    """Keeps the entity's origin in place. A mass that came from density follows the new area."""

    id: int
    shape: Shape


@value
class SetMaterial:
    """Changes the fields that are given. A density without a mass makes the mass follow it."""

    id: int
    _: KW_ONLY
    mass: float | None = None
    density: float | None = None
    restitution: float | None = None
    friction: float | None = None
    rolling_resistance: float | None = None
    surface_speed: float | None = None


@value
class SetFilter:
    """Replaces the whole filter: a field that is left out takes its default."""

    id: int
    _: KW_ONLY
    layer: str = "default"
    collides_with: Sequence[str] | None = None
    group: int = 0
    collidable: bool = True


@value
class Carve:
    """Clears each pixel of a mask whose centre is in a disc, given in the world."""

    id: int
    center: Pair
    radius: float


@value
class Fill:
    """Makes solid the pixels that `Carve` would clear."""

    id: int
    center: Pair
    radius: float


@value
class SetInput:
    """Sets the inputs that it names. They hold until they are set again."""

    id: int
    values: Mapping[str, float]


@value
class SetBehaviors:
    """Replaces all of an entity's behaviours, which start afresh."""

    id: int
    behaviors: Sequence[Behavior]


@value
class Walk:
    """Sets a character's level speed."""

    id: int
    speed: float


@value
class Jump:
    """Makes a character leave the ground. Unless `in_air`, one that does not stand skips it."""

    id: int
    speed: float
    in_air: bool = False


@value
class CutJump:
    """Slows a character that rises faster than `speed` to that."""

    id: int
    speed: float


@value
class Drop:
    """Makes a character fall through the one-way floor that it stands on."""

    id: int


@value
class KnockBack:
    """Adds to a character's velocity. On the ground it skids."""

    id: int
    velocity: Pair


@value
class AddJoint:
    """Adds a joint. Without an id, it gets `spawned_id` of the command's name."""

    joint: Joint


@value
class RemoveJoint:
    """Removes a joint."""

    id: int


@value
class SetJoint:
    """Changes the fields that are given, at any depth. The last four take parts away first."""

    id: int
    _: KW_ONLY
    kind: JointKind | None = None
    name: str | None = None
    user_data: int | None = None
    anchor: Pair | None = None
    anchor_a: Pair | None = None
    anchor_b: Pair | None = None
    reference_angle: float | None = None
    collide: bool | None = None
    break_force: float | None = None
    break_torque: float | None = None
    no_limits: bool = False
    no_motor: bool = False
    no_spring: bool = False
    unbreakable: bool = False


@value
class SetProperties:
    """Changes the fields that are given. The last three take fields away first."""

    id: int
    _: KW_ONLY
    motion: Motion | None = None
    gravity_scale: float | None = None
    linear_damping: float | None = None
    angular_damping: float | None = None
    fixed_rotation: bool | None = None
    sensor: bool | None = None
    one_way: Pair | None = None
    on_hit: OnHit | None = None
    lifetime_ms: float | None = None
    impact_threshold: float | None = None
    character: Character | None = None
    user_data: int | None = None
    no_one_way: bool = False
    no_lifetime: bool = False
    no_impact_threshold: bool = False


@value
class Wake:
    """Wakes an entity, its behaviours, and whatever leans on it."""

    id: int


@value
class SetGravity:
    """Changes the world's gravity from this tick on."""

    gravity: Pair


@value
class Blast:
    """Pushes what is within `radius` away. By the rim, the share `falloff` of that is lost."""

    center: Pair
    radius: float
    impulse: float
    _: KW_ONLY
    falloff: float = 1
    layers: Sequence[str] | None = None


Action: TypeAlias = (
    Withdraw
    | Spawn
    | Destroy
    | SetPosition
    | SetVelocity
    | SetAngle
    | SetAngularVelocity
    | ApplyImpulse
    | ApplyForce
    | ApplyTorque
    | SetShape
    | SetMaterial
    | SetFilter
    | Carve
    | Fill
    | SetInput
    | SetBehaviors
    | Walk
    | Jump
    | CutJump
    | Drop
    | KnockBack
    | AddJoint
    | RemoveJoint
    | SetJoint
    | SetProperties
    | Wake
    | SetGravity
    | Blast
)


@value
class Command:
    """An action that takes place just before the step from `tick` to `tick + 1`.

    (`source`, `sequence`) names it, and orders the commands of one tick. Of two with one name the
    higher `revision` wins, in any order of arrival. One that cannot act is skipped with an event.
    """

    action: Action
    _: KW_ONLY
    tick: int | None = None
    """Default: the present."""
    source: int = 0
    sequence: int | None = None
    """Source 0 may leave it to be counted."""
    revision: int = 0


Plan: TypeAlias = Action | Command | Iterable[Action | Command]
"""One command or several. An action alone is a command for the present."""


@value
class Receipt:
    """The name that a command was filed under, and the tick of that name's winning revision."""

    source: int
    sequence: int
    tick: int
