"""The questions that worlds, timelines and branches all answer."""

from __future__ import annotations

import copy
import dataclasses
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Self

from numpy.typing import NDArray

from . import _core
from ._arguments import Path, check_callable, commands_of, duration, file_name, list_of, moment
from ._callbacks import Callback
from ._cluster import play_on
from ._picture import draw
from ._search import Progress, Search, progress_of
from ._values import Pair
from .arrays import Floats, Records
from .commands import Plan
from .entities import Area, Entity
from .errors import WrongTypeError
from .joints import Joint
from .observations import (
    Aim,
    Approach,
    Collision,
    Event,
    Forecast,
    JointState,
    MassData,
    Overlaps,
    Prediction,
    State,
)
from .options import Options, Setup
from .rollouts import EventPattern, Include, Outcome, Outcomes, only_asked
from .settings import Settings
from .space import Space

if TYPE_CHECKING:
    from distributed import Client

    from .world import World

__all__ = ["Bookmark", "View"]

Time = float | None
Patterns = EventPattern | Iterable[EventPattern] | bool

_INTERNALS = {"_native", "_setup", "_checks", "_window", "_recipe"}

_WHY_NOT_ASSIGNED = {
    **{each.name: "it is fixed when the world is made" for each in dataclasses.fields(Settings)},
    **{each.name: "use World.set_options" for each in dataclasses.fields(Options)},
    "gravity": "use the action SetGravity",
}


class Bookmark:
    """What one reader has seen of a world, so that `moved` can leave that out."""

    def __init__(self) -> None:
        self._native: _core.Bookmark | None = None
        self.gone: list[int] = []
        """The entities that the last read found to be gone."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = copy.copy(self)  # A read replaces the native one, and never changes it.
        twin.gone = list(self.gone)
        return twin


class View:
    """The base of `World`, `Timeline`, `Branch` and `Outlook`.

    A time is given as `ms=` or `ticks=`, and counts from the present, which is also the default.
    It is negative for a timeline's past, and need not be a whole tick. What is not kept is
    simulated. An id that does not exist then raises `NotFoundError`.

    Any thread may make any call. One that changes the object waits until it has that to itself.
    """

    _native: _core.Simulation
    _setup: Setup
    _checks: dict[str, Callback | None]
    """The functions beside behaviours that the engine's object has tokens of."""

    @classmethod
    def _wrap(
        cls, native: _core.Simulation, setup: Setup, checks: dict[str, Callback | None]
    ) -> Self:
        view = cls.__new__(cls)
        view._native, view._setup, view._checks = native, setup, checks
        return view

    def _like(self, native: _core.Simulation) -> View:
        return View._wrap(native, self._setup, self._checks)

    def _still(self) -> View:
        """It as it is now, whatever it does next."""
        return self._like(self._native.outlook())

    def _world_of(self, native: _core.Simulation) -> World:
        from .world import World

        return World._wrap(native, self._setup, self._checks)

    def _portable(self) -> View:
        """What a cluster's workers get."""
        return self.world()

    def _attributes(self) -> dict[str, Any]:
        """Those that a subclass or a user has added."""
        return {name: each for name, each in vars(self).items() if name not in _INTERNALS}

    if not TYPE_CHECKING:  # A checker would take this to allow any attribute.

        def __setattr__(self, name: str, value: object) -> None:
            if name in _WHY_NOT_ASSIGNED and not hasattr(type(self), name):
                raise AttributeError(f"{name} cannot be assigned: {_WHY_NOT_ASSIGNED[name]}")
            super().__setattr__(name, value)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at tick {self.tick}, with {len(self):,} entities>"

    def _repr_svg_(self) -> str:
        return draw(self.world())

    def __len__(self) -> int:
        return self._native.size(None)

    def __contains__(self, id: Any) -> bool:
        try:
            number = operator.index(id)
        except TypeError:
            return False
        return 0 <= number < 2**64 and self._native.contains(number, None)

    def __iter__(self) -> Iterator[int]:
        """The entities' ids, in order."""
        return iter(self.states()["id"].tolist())

    @property
    def settings(self) -> Settings:
        """With the present gravity."""
        return self._native.settings()

    @property
    def options(self) -> Options:
        """Its threads, limits, behaviours and plug-ins."""
        return self._setup.options()

    @property
    def tick(self) -> int:
        """The present: how many steps there have been."""
        return self._native.tick()

    @property
    def hash(self) -> str:
        """A digest of the state, as the 16 hexadecimal digits that the program prints."""
        return self.hash_at()

    def hash_at(self, *, ms: Time = None, ticks: Time = None) -> str:
        """The hash of the last whole tick by that time."""
        return f"{self._native.hash(moment(ms, ticks)):016x}"

    def world(self, *, ms: Time = None, ticks: Time = None) -> World:
        """A new world at the last whole tick by that time, with the commands still to act."""
        return self._world_of(self._native.world(moment(ms, ticks)))

    def snapshot(self, *, ms: Time = None, ticks: Time = None) -> bytes:
        """All that `World.restore` needs to continue bit for bit."""
        return self._native.snapshot(moment(ms, ticks))

    def save(self, file: Path, *, ms: Time = None, ticks: Time = None) -> None:
        """Writes a snapshot that `load_scene` and the program read. It is never half written."""
        self._native.save(file_name(file), moment(ms, ticks))

    # Entities.

    def size(self, *, ms: Time = None, ticks: Time = None) -> int:
        """How many entities there are. For the present, that is `len(world)`."""
        return self._native.size(moment(ms, ticks))

    def contains(self, id: int, *, ms: Time = None, ticks: Time = None) -> bool:
        """Whether the entity exists. For the present, that is `id in world`."""
        return self._native.contains(id, moment(ms, ticks))

    def named(self, name: str, *, ms: Time = None, ticks: Time = None) -> list[int]:
        """The ids of the entities with this name, in order."""
        return self._native.named(name, moment(ms, ticks))

    def state(self, id: int, *, ms: Time = None, ticks: Time = None) -> State:
        """Where an entity is, and how it moves."""
        return self._native.state(id, moment(ms, ticks))

    def entity(self, id: int, *, ms: Time = None, ticks: Time = None) -> Entity:
        """An entity in full."""
        return self._native.spec(id, moment(ms, ticks))

    def mass_data(self, id: int, *, ms: Time = None, ticks: Time = None) -> MassData:
        """Only a dynamic entity or a character has any mass."""
        return self._native.mass_data(id, moment(ms, ticks))

    def bounds_of(self, id: int, *, ms: Time = None, ticks: Time = None) -> Area:
        """The smallest upright box round an entity."""
        return self._native.bounds(id, moment(ms, ticks))

    def contacts(self, id: int, *, ms: Time = None, ticks: Time = None) -> list[Collision]:
        """Where an entity touches others, in order of `other`. A flat face has two points."""
        return self._native.contacts(id, moment(ms, ticks))

    def states(
        self, *, ms: Time = None, ticks: Time = None, out: NDArray[Any] | None = None
    ) -> Records:
        """Every entity's state, as `STATE` rows in id order.

        Given `out`, an array of that dtype with enough rows, it fills and returns the first ones.
        """
        return self._native.states(out, moment(ms, ticks))

    def positions(
        self, *, ms: Time = None, ticks: Time = None, out: Floats | None = None
    ) -> Floats:
        """Only the positions of `states`, as n by 2 floats. `out` is used in the same way."""
        return self._native.positions(out, moment(ms, ticks))

    def moved(self, since: Bookmark, *, ms: Time = None, ticks: Time = None) -> Records:
        """The states of what is new or has moved since the bookmark was last used."""
        states, since.gone, since._native = self._native.moved(since._native, moment(ms, ticks))
        return states

    def overlaps(self, *, ms: Time = None, ticks: Time = None) -> Overlaps:
        """The pairs that filters and joints allow and whose interiors meet."""
        ids, candidates = self._native.overlaps(moment(ms, ticks))
        return Overlaps(ids.reshape(-1, 2), candidates)

    def space(self, *, ms: Time = None, ticks: Time = None) -> Space:
        """All entities, to ask spatial questions of."""
        return Space(self._native.space(moment(ms, ticks)))

    # Joints. Each list is in id order.

    def joint_count(self, *, ms: Time = None, ticks: Time = None) -> int:
        """How many joints there are."""
        return self._native.joint_count(moment(ms, ticks))

    def contains_joint(self, id: int, *, ms: Time = None, ticks: Time = None) -> bool:
        """Whether the joint exists."""
        return self._native.contains_joint(id, moment(ms, ticks))

    def joint(self, id: int, *, ms: Time = None, ticks: Time = None) -> Joint:
        """A joint in full, with what was left to default filled in."""
        return self._native.joint(id, moment(ms, ticks))

    def joint_state(self, id: int, *, ms: Time = None, ticks: Time = None) -> JointState:
        """Where a joint is, and what it carries."""
        return self._native.joint_state(id, moment(ms, ticks))

    def joints(self, *, ms: Time = None, ticks: Time = None) -> list[Joint]:
        """Every joint in full."""
        return self._native.joints(moment(ms, ticks))

    def joint_states(self, *, ms: Time = None, ticks: Time = None) -> Records:
        """Every joint's state, as `JOINT_STATE` rows."""
        return self._native.joint_states(moment(ms, ticks))

    def joints_named(self, name: str, *, ms: Time = None, ticks: Time = None) -> list[int]:
        """The ids of the joints with this name."""
        return self._native.joints_named(name, moment(ms, ticks))

    def joints_of(self, id: int, *, ms: Time = None, ticks: Time = None) -> list[int]:
        """The ids of the joints that name an entity as `a`, as `b` or as a gear's carrier."""
        return self._native.joints_of(id, moment(ms, ticks))

    # The future. It is the real simulation, with the commands so far, and so is exact.

    def predict(
        self,
        id: int,
        *,
        ms: Time = None,
        ticks: Time = None,
        events: bool = True,
        path: bool = False,
    ) -> Prediction:
        """An entity's state at that time, with its events and its path on the way."""
        include = Include(events=events, path=path)
        return only_asked(self._native.predict(id, duration(ms, ticks), include), include)

    def predict_all(
        self,
        ids: int | Iterable[int] | None = None,
        *,
        ms: Time = None,
        ticks: Time = None,
        events: bool = True,
        path: bool = False,
        joints: bool = False,
        unknown_ids: bool = False,
    ) -> Forecast:
        """`predict` for several entities, or for all that exist now or are spawned on the way."""
        ahead = duration(ms, ticks)
        include = Include(events=events, path=path, joints=joints, unknown_ids=unknown_ids)
        if ids is None:
            return only_asked(self._native.predict_all(ahead, include), include)
        return only_asked(self._native.predict_some(self._ids_of(ids), ahead, include), include)

    def _ids_of(self, ids: int | Iterable[int]) -> list[int]:
        if isinstance(ids, bool):
            return list(self) if ids else []
        return list_of(ids)

    def events(
        self, *, ms: Time = None, ticks: Time = None, from_ms: Time = None, from_ticks: Time = None
    ) -> Records:
        """The events up to that time, from the present or from another, as `EVENT` rows."""
        start = moment(from_ms, from_ticks, "from_") or ("ticks", 0)
        return self._native.events(start, duration(ms, ticks))

    def next_hit(self, id: int, *, ms: Time = None, ticks: Time = None) -> Event | None:
        """The next `begin` that involves an entity, if there is one by that time."""
        return self._native.next_hit(id, duration(ms, ticks))

    def closest_approach(
        self, a: int, b: int, *, ms: Time = None, ticks: Time = None
    ) -> Approach | None:
        """When two entities are nearest, up to that time. None if they never both exist."""
        return self._native.closest_approach(a, b, duration(ms, ticks))

    def aim(
        self, from_: Pair, speed: float, target: int, *, ms: Time = None, ticks: Time = None
    ) -> Aim | None:
        """How a straight shot that is fired now meets `target` soonest, if it can by that time."""
        return self._native.aim(from_, speed, target, duration(ms, ticks))

    def roll_out(
        self,
        plans: Iterable[Plan],
        *,
        ms: Time = None,
        ticks: Time = None,
        until: Patterns = (),
        until_rest: bool = False,
        ids: int | Iterable[int] = (),
        events: Patterns = (),
        hashes: bool = False,
        forecast: Include | None = None,
        worlds: bool = False,
        score: Callable[[Outcome], float] | None = None,
        memory_budget: int = 1 << 30,
        client: Client | None = None,
        progress: Progress | bool | None = None,
    ) -> Outcomes:
        """Plays plans in parallel, each as if in a copy, and changes nothing.

        `until`, `ids` and `events` each take one value, several, or True for all.

        Args:
            plans: Each is an action, a command, or several.
            ms, ticks: How far to play at most.
            until: End a plan with the tick in which an event first matches one of these.
            until_rest: End it once all lies still, and nothing is left to act.
            ids: The entities whose last states to keep.
            events: Patterns for the events to keep.
            hashes: Keep the hash of each plan's last whole tick.
            forecast: Keep what `predict_all` would give for `ids`, or without them.
            worlds: Keep the world of each plan's last whole tick.
            score: Makes an outcome into a number, which is kept in place of its states, events
                and forecast. It sees only what was asked for. On a cluster it runs on the workers.
            memory_budget: Bytes, for the future without a plan, which plans are repaired against.
            client: A `distributed.Client`, whose workers then play the plans. They do not get the
                stop check, but they stop if this call is interrupted or `progress` raises.
            progress: A function of (plans done, all plans), or whether to show a line on standard
                error. Default: a line with a `client`, and otherwise none.
        """
        rollout = SimpleNamespace(
            horizon=duration(ms, ticks),
            until=SimpleNamespace(events=_patterns_of(until), rest=until_rest),
            ids=self._ids_of(ids),
            events=_patterns_of(events),
            hash=hashes,
            forecast=forecast,
            world=worlds,
            memory_budget=memory_budget,
            score=None,
            take=None,
        )
        if score is not None:
            check_callable("score", score)
        search, listed = Search(rollout, score), _listed(plans)
        report = progress_of(client is not None if progress is None else progress)

        if listed and client is not None:
            return play_on(client, search, self, listed, report or (lambda *_: None))
        if listed and report:
            return search.play_in_batches(self, listed, report)
        return search.play(self, listed)


def _listed(plans: Iterable[Plan]) -> Sequence[Plan]:
    """A cluster needs them pickled, which an iterator may not be."""
    if not isinstance(plans, Iterable):
        raise WrongTypeError(f"must be a list of plans, not {type(plans).__name__}", field="plans")
    return [list(commands_of(plan)) for plan in plans]


def _patterns_of(given: Patterns) -> list[EventPattern]:
    if isinstance(given, bool):
        return [EventPattern()] if given else []
    return list_of(given)
