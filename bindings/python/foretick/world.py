"""Worlds, and the files that they come from."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, Self, Unpack

import numpy as np

from . import _core
from ._arguments import Path, check_keywords, commands_of, file_name, file_to_read, made_of, takes
from ._callbacks import callback_for, token_of
from ._values import ZERO, Pair
from .arrays import Ids, Records
from .commands import Action, Plan, Receipt
from .entities import Entity
from .errors import InvalidArgumentError, WrongTypeError
from .joints import Joint
from .observations import StepStats
from .options import OptionKeywords, Options, Setup
from .settings import Bounds, LayerPair, Settings
from .shapes import Bitmap, Mask, Polygon, Shape
from .timeline import Outlook
from .view import View

__all__ = ["World", "load_png", "load_scene", "parse_scene", "spawned_id", "trace"]

_ENTITY_FIELDS = {field.name for field in dataclasses.fields(Entity)}
_WORLD_KEYWORDS = [field.name for kind in (Settings, Options) for field in dataclasses.fields(kind)]


class World(View):
    """A simulation at one tick. A copy is cheap and independent, and a pickle is exact.

    It takes the fields of `Settings` and of `Options` as keywords. A call that raises leaves it as
    it was.
    """

    def __init__(
        self,
        *,
        tick_rate: int = 60,
        gravity: Pair = ZERO,
        seed: int = 0,
        bounds: Bounds | None = None,
        sleep: bool = True,
        layer_pairs: Sequence[LayerPair] = (),
        **options: Unpack[OptionKeywords],
    ) -> None:
        check_keywords(options, _WORLD_KEYWORDS)
        settings = Settings(
            tick_rate=tick_rate,
            gravity=gravity,
            seed=seed,
            bounds=bounds,
            sleep=sleep,
            layer_pairs=layer_pairs,
        )
        self._setup, self._checks = Setup(**options), {}
        self._native = _core.new_world(settings, self._setup.native)

    @classmethod
    def restore(cls, snapshot: bytes, **options: Unpack[OptionKeywords]) -> Self:
        """Continues from what `snapshot` gave."""
        setup = Setup(**options)
        return cls._wrap(_core.restore(snapshot, setup.native), setup, {})

    def copy(self) -> Self:
        """An independent world, with the same options, stop check and attributes."""
        twin = self._wrap(self._native.world(None), self._setup, self._checks)
        vars(twin).update(self._attributes())
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.copy()
        vars(twin).update(copy.deepcopy(self._attributes(), memo))
        if behaviors := self.options.behaviors:
            twin.set_options(behaviors=copy.deepcopy(behaviors, memo))
        return twin

    def __getstate__(self) -> tuple[bytes, OptionKeywords, dict[str, Any]]:
        return self.snapshot(), self._setup.keywords(), self._attributes()

    def __setstate__(self, state: tuple[bytes, OptionKeywords, dict[str, Any]]) -> None:
        snapshot, options, attributes = state
        vars(self).update(vars(World.restore(snapshot, **options)) | attributes)

    def set_options(self, **options: Unpack[OptionKeywords]) -> None:
        """Changes the options that are given. Behaviours and plug-ins are added to its own."""
        setup = self._setup.changed(options)
        self._native.set_options(setup.native)
        self._setup = setup

    def set_stop_check(self, stop: Callable[[], object] | None) -> None:
        """When `stop()` is true, a step or a prediction raises `CancelledError`.

        It is asked before each tick and about once a millisecond, on any thread. Later copies have
        it too, and pickles do not. Ctrl+C needs none.
        """
        callback = callback_for("stop", stop)
        self._native.set_world_stop_check(token_of(callback))
        self._checks = self._checks | {"stop": callback}

    @takes(Entity)
    def spawn(self, *given: Any, **fields: Any) -> int:
        """Adds an entity now, without an event, and returns its id.

        It takes what `Entity` does, or an `Entity` and changes to that:
        `spawn(Circle(0.5), position=(0, 5))` or `spawn(ball, position=(0, 5))`.
        """
        return self._native.spawn(made_of(Entity, given, fields))

    def spawn_many(
        self, model: Entity | Shape, /, **columns: Sequence[Any] | np.ndarray[Any, Any]
    ) -> Ids:
        """Adds all of many entities, or none, and returns their ids.

        They are like `model`, an `Entity` or a shape, but for the fields that are given, each with
        a row for each entity: `spawn_many(Circle(0.5), position=positions, mass=masses)`.
        """
        if unknown := columns.keys() - _ENTITY_FIELDS:
            raise WrongTypeError("is no field of an entity", field=min(unknown))
        if not columns:
            raise WrongTypeError("give at least one field with a row for each entity")

        lengths = {name: _rows_in(name, column) for name, column in columns.items()}
        if len(set(lengths.values())) > 1:
            raise InvalidArgumentError(f"the fields differ in length: {lengths}")
        entity = made_of(Entity, (model,), {})
        return self._native.spawn_many(entity, columns, max(lengths.values()))

    def destroy(self, id: int) -> None:
        """Removes an entity now. The next step reports that, and the end of its contacts."""
        self._native.destroy(id)

    def apply(self, action: Action) -> None:
        """Carries out an action now. A force or a torque is scheduled for the coming step."""
        self._native.apply(action)

    @takes(Joint)
    def add_joint(self, *given: Any, **fields: Any) -> int:
        """Adds a joint now, and returns its id. It goes when any of its entities does.

        It takes what `Joint` does, or a `Joint` and changes to that:
        `add_joint(Revolute(), a=frame, b=door, anchor=(0, 1))`.
        """
        return self._native.add_joint(made_of(Joint, given, fields))

    def remove_joint(self, id: int) -> None:
        """Removes a joint now."""
        self._native.remove_joint(id)

    def schedule(self, commands: Plan) -> list[Receipt]:
        """Files one or more commands for the present or later: all of them, or none."""
        return self._native.schedule(commands_of(commands))

    def step(self, ticks: int = 1, *, events: bool = True) -> Records:
        """Moves on, and returns what happened as `EVENT` rows, unless `events` is false."""
        return self._native.step(ticks, events)

    @property
    def stats(self) -> StepStats:
        """What the last tick did."""
        return self._native.stats()

    def outlook(self) -> Outlook:
        """The world as it is now, to ask questions of whatever it does next."""
        return Outlook._wrap(self._native.outlook(), self._setup, self._checks)


def _rows_in(name: str, column: Any) -> int:
    try:
        return len(column)
    except TypeError:
        reason = "must have a row for each entity; what they share goes in the model"
        raise WrongTypeError(reason, field=name) from None


def load_scene(file: Path, **options: Unpack[OptionKeywords]) -> World:
    """Reads a scene file or a snapshot. Its images are relative to it."""
    setup = Setup(**options)
    with file_to_read(file) as name:
        return World._wrap(_core.load_scene(name, setup.native), setup, {})


def parse_scene(
    scene: str | bytes, *, images: Path | None = None, **options: Unpack[OptionKeywords]
) -> World:
    """The same for a file's content. Without the folder `images`, a mask cannot name a file."""
    if not isinstance(scene, str | bytes | bytearray | memoryview):
        reason = f"must be a file's content as str or bytes, not {type(scene).__name__}"
        raise WrongTypeError(f"{reason}; json.dumps makes that of a dict", field="scene")
    setup = Setup(**options)
    content = scene.encode() if isinstance(scene, str) else scene
    folder = None if images is None else file_name(images)
    return World._wrap(_core.parse_scene(content, setup.native, folder), setup, {})


def load_png(file: Path) -> Bitmap:
    """A pixel is solid if its alpha is at least half or, without alpha, if it is dark."""
    with file_to_read(file) as name:
        return _core.load_png(name)


def trace(mask: Mask, tolerance: float = 1) -> Polygon:
    """The outline of a mask's largest region, within `tolerance` pixels: it can be dynamic."""
    return _core.trace(mask, tolerance)


def spawned_id(source: int, sequence: int) -> int:
    """The id that a command of this name gives to an entity or a joint without one."""
    return _core.spawned_id(source, sequence)
