"""What is read from a world. Times in milliseconds count from tick 0."""

from dataclasses import KW_ONLY
from typing import Literal, NamedTuple, TypeAlias

from ._values import ZERO, MaybeNone, Pair, Vec2, value
from .arrays import Ids, Records
from .commands import Receipt

__all__ = [
    "Aim",
    "Approach",
    "Cause",
    "Changes",
    "Collision",
    "Event",
    "EventType",
    "Forecast",
    "GridLevel",
    "JointPrediction",
    "JointState",
    "MassData",
    "Message",
    "MessageType",
    "Overlaps",
    "Prediction",
    "QueryHit",
    "RepairStats",
    "StageTimes",
    "State",
    "StepStats",
]

EventType: TypeAlias = Literal[
    "begin", "end", "spawn", "destroy", "edge", "skipped", "custom", "break", "impact"
]
Cause: TypeAlias = Literal[
    "none",
    "command",
    "hit",
    "bounds",
    "out_of_range",
    "target_missing",
    "id_taken",
    "unsuitable",
    "lifetime",
    "behavior",
    "message",
]
MessageType: TypeAlias = Literal["damage", "impulse", "destroy"]


@value
class State:
    """What changes about an entity from tick to tick."""

    id: int
    position: Vec2
    velocity: Vec2
    angle: float
    """Not wrapped: it counts whole turns."""
    angular_velocity: float
    asleep: bool
    grounded: bool | None
    """Only for a character."""
    profile: int
    """A digest of name, shape, material, filter and behaviours, which entities may share."""
    user_data: int


@value
class MassData:
    """How an entity's mass is spread. The centre is in the world, and the inertia is about it."""

    mass: float
    inertia: float
    center: Vec2


@value
class JointState:
    """What changes about a joint. Force and torque are what it carried over the last tick."""

    id: int
    a: int
    b: int
    force: float
    torque: float
    coordinate: float
    anchor_a: Vec2
    """In the world."""
    anchor_b: Vec2
    profile: int


@value
class Collision:
    """Where an entity meets another, as it sees that."""

    other: int
    """0 for the bounds."""
    point: Vec2
    normal: Vec2
    """Toward the other."""
    impulse: float
    speed: float
    """Of a hit or an impact: how fast the two closed in."""
    part: int
    other_part: int
    other_user_data: int
    other_layer: str | None
    sensed: bool


@value
class Event:
    """Something that happened during the step from `tick`, a `fraction` of the way through."""

    key: int
    """It stays the same when a rollback only moves the event within its tick."""
    type: EventType
    cause: Cause
    """Why an entity was destroyed or a command was skipped."""
    final: bool
    """No command can change it any more."""
    code: int
    a: int
    """The lower id of a contact."""
    b: int
    tick: int
    fraction: float
    time_ms: float
    point: Vec2
    normal: Vec2
    """From `a` toward `b`, or out of the bounds."""
    impulse: float
    value: float
    """How fast the two closed in, the force that broke a joint, or what a behaviour reported."""
    joint: int
    user_data_a: int
    user_data_b: int
    part_a: int
    part_b: int
    sensed: bool


@value
class Message:
    """What one behaviour sends to another entity. The engine fills in `sender`."""

    type: MessageType = "damage"
    _: KW_ONLY
    amount: float = 0
    impulse: Pair = ZERO
    sender: int = 0
    tag: int = 0


@value
class QueryHit:
    """An entity that a query found, at a point of its outline."""

    id: int
    distance: float
    """Along the cast, or from the point. It is 0 from inside the entity."""
    point: Vec2
    normal: Vec2


class Overlaps(NamedTuple):
    """The pairs whose shapes overlap, as sorted rows of (lower id, higher id)."""

    pairs: Ids
    candidates: int
    """Pairs that left the grid."""


@value
class Prediction:
    """One entity's future. What was not asked for is None."""

    id: int
    state: State | None
    """None if it is gone by then."""
    events: Records | MaybeNone
    """Those on the way that involve it."""
    path: Records | MaybeNone
    """With `path=True`: a point at each whole tick, at each bounce or jump, and at both ends."""


@value
class JointPrediction:
    """One joint's future. It has no state if it is gone by then."""

    id: int
    state: JointState | None


@value
class Forecast:
    """Several entities' futures, in id order, with each of their events once."""

    entities: list[Prediction]
    events: Records | MaybeNone
    joints: list[JointPrediction]


@value
class Approach:
    """Where two entities' positions come nearest to each other."""

    time_ms: float
    distance: float
    position_a: Vec2
    position_b: Vec2


@value
class Aim:
    """How to fire a shot that flies straight, and where and when it meets its target."""

    velocity: Vec2
    point: Vec2
    time_ms: float


@value
class RepairStats:
    """The ticks that were run again, for only some entities or for the whole world."""

    sparse_ticks: int
    entity_ticks: int
    full_ticks: int


@value
class Changes:
    """What commands changed, anywhere in a timeline's window."""

    receipts: list[Receipt]
    entities: list[int]
    """Those whose state differs at some tick."""
    joints: list[int]
    withdrawn: Records
    """Events. One that only changed is also in `added`, with the same key."""
    added: Records
    stats: RepairStats


@value
class GridLevel:
    """An occupied level of the grid."""

    cell_size: float
    entities: int


@value
class StageTimes:
    """Wall-clock milliseconds spent in each stage of a tick."""

    commands: float
    grid: float
    pairs: float
    narrowphase: float
    solver: float
    impacts: float
    commit: float


@value
class StepStats:
    """The work that one step did. It is no part of a world's state."""

    awake: int
    levels: list[GridLevel]
    candidates: int
    exact_tests: int
    contacts: int
    islands: int
    ms: StageTimes
    solver_visits: int
    impact_visits: int
    joints: int
