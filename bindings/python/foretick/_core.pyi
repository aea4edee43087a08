# The native module. Each call takes its arguments by position, and checks their types itself.

from typing import Any, Generic, Protocol, TypeVar

from ._values import Vec2
from .arrays import Floats, Groups, Ids, Records
from .commands import Command, Receipt
from .entities import Area, Entity
from .joints import Joint
from .observations import (
    Aim,
    Approach,
    Changes,
    Collision,
    Event,
    Forecast,
    JointState,
    MassData,
    Message,
    Prediction,
    QueryHit,
    State,
    StepStats,
)
from .settings import Settings
from .shapes import Bitmap, Polygon

_Result = TypeVar("_Result", covariant=True)

class _Gives(Protocol, Generic[_Result]):
    def __call__(self, *arguments: object) -> _Result: ...

release: str
simulation_revision: int
record_layouts: dict[str, Any]

class Bookmark: ...
class Rules: ...

class StopFlag:
    def set(self) -> None: ...
    def is_set(self) -> bool: ...

class Simulation:
    size: _Gives[int]
    hash: _Gives[int]
    contains: _Gives[bool]
    state: _Gives[State]
    spec: _Gives[Entity]
    mass_data: _Gives[MassData]
    bounds: _Gives[Area]
    contacts: _Gives[list[Collision]]
    named: _Gives[list[int]]
    states: _Gives[Records]
    positions: _Gives[Floats]
    moved: _Gives[tuple[Records, list[int], Bookmark]]
    overlaps: _Gives[tuple[Ids, int]]
    space: _Gives[Space]
    snapshot: _Gives[bytes]
    save: _Gives[None]

    joint_count: _Gives[int]
    joints: _Gives[list[Joint]]
    joint_states: _Gives[Records]
    contains_joint: _Gives[bool]
    joints_of: _Gives[list[int]]
    joints_named: _Gives[list[int]]
    joint: _Gives[Joint]
    joint_state: _Gives[JointState]

    settings: _Gives[Settings]
    tick: _Gives[int]
    predict: _Gives[Prediction]
    predict_some: _Gives[Forecast]
    predict_all: _Gives[Forecast]
    roll_out: _Gives[
        tuple[
            list[str],
            list[float],
            Records,
            Groups[Records],
            list[int],
            list[Forecast],
            list[Simulation],
        ]
    ]
    events: _Gives[Records]
    next_hit: _Gives[Event | None]
    closest_approach: _Gives[Approach | None]
    aim: _Gives[Aim | None]
    world: _Gives[Simulation]
    outlook: _Gives[Simulation]
    first_tick: _Gives[int]
    last_tick: _Gives[int]
    failure: _Gives[Exception | None]
    stopped_by: _Gives[Simulation]

    # Of a world.
    set_options: _Gives[None]
    set_world_stop_check: _Gives[None]
    spawn: _Gives[int]
    spawn_many: _Gives[Ids]
    destroy: _Gives[None]
    apply: _Gives[None]
    add_joint: _Gives[int]
    remove_joint: _Gives[None]
    schedule: _Gives[list[Receipt]]
    step: _Gives[Records]
    stats: _Gives[StepStats]
    start_timeline: _Gives[Simulation]

    # Of a timeline, and the last of a branch.
    copy_timeline: _Gives[Simulation]
    set_timeline_stop_check: _Gives[None]
    set_growth_check: _Gives[None]
    submit: _Gives[Changes]
    commands: _Gives[list[Command]]
    command: _Gives[Command | None]
    advance: _Gives[Records]
    final_events: _Gives[Records]
    memory_bytes: _Gives[int]
    what_if: _Gives[list[Simulation]]
    adopt: _Gives[Changes]
    changes: _Gives[Changes]

class Queries:  # Only for types: what the next two have in common.
    at: _Gives[list[int]]
    overlapping: _Gives[list[int]]
    nearest: _Gives[Records]
    cast_ray: _Gives[QueryHit | None]
    cast_shape: _Gives[QueryHit | None]

class Space(Queries):
    column_at: _Gives[Records]
    cast_ray_all: _Gives[Records]
    at_each: _Gives[Groups[Ids]]
    column_at_each: _Gives[Groups[Records]]
    overlapping_each: _Gives[Groups[Ids]]
    nearest_each: _Gives[Groups[Records]]
    cast_ray_each: _Gives[Records]
    cast_ray_all_each: _Gives[Groups[Records]]
    cast_shape_each: _Gives[Records]

class Context(Queries):
    tick: _Gives[int]
    dt: _Gives[float]
    self: _Gives[State]
    user_data: _Gives[int]
    state: _Gives[list[float]]
    set_state: _Gives[None]
    input: _Gives[float]
    gravity: _Gives[Vec2]
    random: _Gives[float]
    spec: _Gives[Entity]
    mass_data: _Gives[MassData]
    bounds: _Gives[Area]
    hits: _Gives[list[Collision]]
    impacts: _Gives[list[Collision]]
    ends: _Gives[list[Collision]]
    contacts: _Gives[list[Collision]]
    messages: _Gives[list[Message]]
    joints: _Gives[Records]
    joint: _Gives[Joint | None]
    find: _Gives[State | None]
    find_spec: _Gives[Entity | None]

    set_position: _Gives[None]
    set_velocity: _Gives[None]
    set_angle: _Gives[None]
    set_angular_velocity: _Gives[None]
    apply_force: _Gives[None]
    destroy: _Gives[None]
    sleep: _Gives[None]
    sleep_until: _Gives[None]
    report: _Gives[None]
    send: _Gives[None]
    walk: _Gives[None]
    jump: _Gives[None]
    drop: _Gives[None]
    apply: _Gives[None]
    spawn: _Gives[int]
    add_joint: _Gives[int]
    set_joint: _Gives[None]
    remove_joint: _Gives[None]

new_world: _Gives[Simulation]
restore: _Gives[Simulation]
load_scene: _Gives[Simulation]
parse_scene: _Gives[Simulation]
load_png: _Gives[Bitmap]
load_plugin: _Gives[tuple[Rules, str, str, list[str]]]
trace: _Gives[Polygon]
spawned_id: _Gives[int]
direction_of: _Gives[Vec2]
angle_of: _Gives[float]
