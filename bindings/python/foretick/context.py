"""What a behaviour that is written in Python sees and does."""

from collections.abc import Iterable
from typing import Any

from . import _core
from ._arguments import made_of, takes
from ._values import Pair, Vec2
from .arrays import Records
from .commands import Action, SetJoint
from .entities import Area, Entity
from .joints import Joint
from .observations import Collision, MassData, Message, State
from .space import Queries

__all__ = ["BehaviorContext", "angle_of", "direction_of"]


def direction_of(angle: float) -> Vec2:
    """The unit vector (cos, sin), with the same bits on every machine, as `math`'s are not."""
    return _core.direction_of(angle)


def angle_of(vector: Pair) -> float:
    """`atan2(y, x)`, with the same bits on every machine."""
    return _core.angle_of(vector)


class BehaviorContext(Queries):
    """All that a behaviour may see and do, for one entity and one tick.

    It sees itself after this tick's commands and its earlier behaviours, and all others as they
    were before those commands. Its queries never find its own entity. It works only during that
    turn, and on that thread.
    """

    __slots__ = ("_native", "_state")
    _native: _core.Context

    def __init__(self, native: _core.Context) -> None:
        self._native = native
        self._state: list[float] | None = None

    @property
    def tick(self) -> int:
        """The tick that is being stepped from."""
        return self._native.tick()

    @property
    def dt(self) -> float:
        """Seconds in a tick."""
        return self._native.dt()

    @property
    def gravity(self) -> Vec2:
        """The world's."""
        return self._native.gravity()

    @property
    def self(self) -> State:
        """Its own entity's state, with the changes that it has made so far."""
        return self._native.self()

    @property
    def user_data(self) -> int:
        """Its own entity's."""
        return self._native.user_data()

    @property
    def state(self) -> list[float]:
        """This behaviour's numbers, to change in place. The world copies, hashes and saves them."""
        if self._state is None:
            self._state = self._native.state()
        return self._state

    @state.setter
    def state(self, numbers: Iterable[float]) -> None:
        self._state = list(numbers)

    def _store_state(self) -> None:
        if self._state is not None:
            self._native.set_state(self._state)

    def input(self, name: str) -> float:
        """What `SetInput` last gave this name, or 0."""
        return self._native.input(name)

    def hits(self) -> list[Collision]:
        """The contacts that began during the last tick, in order of time."""
        return self._native.hits()

    def impacts(self) -> list[Collision]:
        """The last tick's `impact` events, in order of time."""
        return self._native.impacts()

    def ends(self) -> list[Collision]:
        """The contacts that ended during the last tick. They have no point or normal."""
        return self._native.ends()

    def contacts(self) -> list[Collision]:
        """As `World.contacts`, before this tick's commands."""
        return self._native.contacts()

    def messages(self) -> list[Message]:
        """Those sent to it during the last tick, in order of sender."""
        return self._native.messages()

    def entity(self) -> Entity:
        """Its own entity in full."""
        self._store_state()
        return self._native.spec()

    def mass_data(self) -> MassData:
        """Its own entity's."""
        return self._native.mass_data()

    def own_bounds(self) -> Area:
        """The smallest upright box round its own entity."""
        return self._native.bounds()

    def random(self) -> float:
        """Uniform in [0, 1), from the world's seed, this entity, this tick and earlier draws."""
        return self._native.random()

    def find(self, id: int) -> State | None:
        """Another entity's state, if it exists."""
        return self._native.find(id)

    def find_entity(self, id: int) -> Entity | None:
        """Another entity in full, if it exists."""
        return self._native.find_spec(id)

    def set_position(self, position: Pair) -> None:
        """As `SetPosition`."""
        self._native.set_position(position)

    def set_velocity(self, velocity: Pair) -> None:
        """As `SetVelocity`."""
        self._native.set_velocity(velocity)

    def set_angle(self, angle: float) -> None:
        """As `SetAngle`."""
        self._native.set_angle(angle)

    def set_angular_velocity(self, angular_velocity: float) -> None:
        """As `SetAngularVelocity`."""
        self._native.set_angular_velocity(angular_velocity)

    def apply_force(self, force: Pair) -> None:
        """As `ApplyForce`."""
        self._native.apply_force(force)

    def walk(self, speed: float) -> None:
        """As `Walk`."""
        self._native.walk(speed)

    def jump(self, speed: float) -> None:
        """As `Jump`."""
        self._native.jump(speed)

    def drop(self) -> None:
        """As `Drop`."""
        self._native.drop()

    def destroy(self) -> None:
        """Removes its own entity before that moves. Its later behaviours do not run."""
        self._native.destroy()

    def apply(self, action: Action) -> None:
        """Does what the command would. One for an entity must be for its own, or for id 0."""
        self._native.apply(action)

    def sleep(self) -> None:
        """Takes no more turns until a hit, an impact, an end, a message, an input or a `Wake`."""
        self._native.sleep()

    def sleep_until(self, tick: int) -> None:
        """As `sleep`, but it also gets a turn when that tick comes."""
        self._native.sleep_until(tick)

    def joints(self) -> Records:
        """Its own entity's joints, as `JOINT_STATE` rows in id order."""
        return self._native.joints()

    def joint(self, id: int) -> Joint | None:
        """One of `joints()` in full."""
        return self._native.joint(id)

    @takes(Joint)
    def add_joint(self, *given: Any, **fields: Any) -> int:
        """As `World.add_joint`, without an id. It holds in this tick."""
        return self._native.add_joint(made_of(Joint, given, fields))

    def set_joint(self, change: SetJoint) -> None:
        """Changes a joint after all behaviours have run."""
        self._native.set_joint(change)

    def remove_joint(self, id: int) -> None:
        """Removes a joint after all behaviours have run."""
        self._native.remove_joint(id)

    @takes(Entity)
    def spawn(self, *given: Any, **fields: Any) -> int:
        """As `World.spawn`, without an id. It moves in this tick."""
        return self._native.spawn(made_of(Entity, given, fields))

    def report(self, code: int, value: float = 0) -> None:
        """Adds an event of type `custom` to this tick's."""
        self._native.report(code, value)

    def send(self, receiver: int, message: Message) -> None:
        """The message arrives at the start of the next tick, if `receiver` then exists."""
        self._native.send(receiver, message)
