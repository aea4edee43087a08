"""Timelines: forecasts, what-ifs and rollback."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from functools import cached_property
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from . import _core
from ._arguments import commands_of, moment
from ._callbacks import callback_for, token_of
from .arrays import Records
from .commands import Command, Plan
from .errors import WrongTypeError
from .observations import Changes
from .view import View

if TYPE_CHECKING:
    from .world import World

__all__ = ["Branch", "Outlook", "Timeline"]


class _Recipe(NamedTuple):
    """What a timeline is simulated again from."""

    first: World
    window: SimpleNamespace
    present: int


def _recipe_of(outlook: Timeline | Branch) -> _Recipe:
    still = outlook._still()
    first = still.world(ticks=still._native.first_tick() - still.tick)
    return _Recipe(first, outlook._window, still.tick)


class Outlook(View):
    """A present, and the ticks around it that are kept. Inside those an answer is a look-up."""

    def __init__(self) -> None:
        raise WrongTypeError("it comes from World.outlook or Timeline.what_if")

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.__copy__()

    def __getstate__(self) -> object:
        raise WrongTypeError("a branch or an outlook cannot be pickled, but its world() can")

    @property
    def first_tick(self) -> int:
        """The earliest that can be read or commanded."""
        return self._native.first_tick()

    @property
    def last_tick(self) -> int:
        """The latest that is already computed."""
        return self._native.last_tick()

    @property
    def failure(self) -> Exception | None:
        """What the step after `last_tick` raises, unless a command prevents that."""
        return self._native.failure()


class Branch(Outlook):
    """The past and future that a plan would give. It stays valid whatever its timeline does."""

    _window: SimpleNamespace

    def _portable(self) -> View:
        return Timeline._from(_recipe_of(self))

    @property
    def changes(self) -> Changes:
        """How it differs from the timeline that it was made from."""
        return self._native.changes()


class Timeline(Outlook):
    """A world with a window of past and future ticks, kept right as commands come.

    A command costs what it changes, and the result is that of a plain world that had it on time.
    A copy is cheap and independent. A pickle holds the first kept tick, and simulates from there
    when it is first used.

    Args:
        world: Where it starts. It takes the options and commands, but not the stop check.
        past_ms, past_ticks: How much to keep. Default: 250 ms.
        future_ms, future_ticks: How much to compute ahead. Default: 1,000 ms.
        memory_budget: Bytes. Over it fewer frames are kept, with the same answers.
        stop_check, growth_check: As their setters take.
        progress: It is told each tick that has been stepped whole, on any thread.
    """

    def __init__(
        self,
        world: World,
        *,
        past_ms: float | None = None,
        past_ticks: int | None = None,
        future_ms: float | None = None,
        future_ticks: int | None = None,
        memory_budget: int = 2 << 30,
        stop_check: Callable[[], object] | None = None,
        growth_check: Callable[[int], object] | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> None:
        if not isinstance(world, View):
            raise WrongTypeError(f"must be a World, not {type(world).__name__}", field="world")
        window = SimpleNamespace(
            past=moment(past_ms, past_ticks, "past_") or ("ms", 250),
            future=moment(future_ms, future_ticks, "future_") or ("ms", 1000),
            memory_budget=memory_budget,
        )
        self._checks = {
            "stop": callback_for("stop_check", stop_check),
            "progress": callback_for("progress", progress),
            "growth": callback_for("growth_check", growth_check),
        }
        first = world.world()
        self._setup, self._window = first._setup, window
        self._native = self._start(first)

    def _start(self, first: World) -> _core.Simulation:
        tokens = (token_of(self._checks.get(name)) for name in ("stop", "progress", "growth"))
        return first._native.start_timeline(self._window, *tokens)

    @cached_property
    def _native(self) -> _core.Simulation:  # type: ignore[override]
        """That of an unpickled timeline, whose behaviours' objects were not yet whole then."""
        native = self._start(self._recipe.first)
        while native.tick() < self._recipe.present:
            native.advance()
        # Another thread may have been quicker.
        built: _core.Simulation = vars(self).setdefault("_native", native)
        return built

    @classmethod
    def _from(cls, recipe: _Recipe) -> Self:
        timeline = cls.__new__(cls)
        timeline.__setstate__((recipe, {}))
        return timeline

    def _portable(self) -> View:
        return Timeline._from(_recipe_of(self))

    def copy(self) -> Self:
        """An independent timeline, with the same options, checks and attributes."""
        twin = self._wrap(self._native.copy_timeline(), self._setup, self._checks)
        vars(twin).update(self._attributes(), _window=self._window)
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.copy()
        if self.options.behaviors:  # The engine cannot swap a timeline's, so it is built again.
            del twin._native
            twin.__setstate__(copy.deepcopy(self.__getstate__(), memo))
            twin._checks = self._checks
        else:
            vars(twin).update(copy.deepcopy(self._attributes(), memo))
        return twin

    def __getstate__(self) -> tuple[_Recipe, dict[str, Any]]:
        is_built = "_native" in vars(self)
        return _recipe_of(self) if is_built else self._recipe, self._attributes()

    def __setstate__(self, state: tuple[_Recipe, dict[str, Any]]) -> None:
        self._recipe, attributes = state
        self._setup, self._checks, self._window = self._recipe.first._setup, {}, self._recipe.window
        vars(self).update(attributes)

    def set_stop_check(self, stop: Callable[[], object] | None) -> None:
        """As for a world. Later copies and branches have it too."""
        callback = callback_for("stop", stop)
        self._native.set_timeline_stop_check(token_of(callback))
        self._checks = self._checks | {"stop": callback}

    def set_growth_check(self, growth: Callable[[int], object] | None) -> None:
        """It is told the bytes that each new frame adds, and may raise to end the call."""
        callback = callback_for("growth", growth)
        self._native.set_growth_check(token_of(callback))
        self._checks = self._checks | {"growth": callback}

    def submit(self, commands: Plan) -> Changes:
        """Files one or more commands for the kept past, the present or the future: all, or none."""
        return self._native.submit(commands_of(commands))

    def commands(self, start: int, stop: int) -> list[Command]:
        """The winning revisions for the ticks in `range(start, stop)`, in the order they act."""
        return self._native.commands(start, stop)

    def command(self, source: int, sequence: int) -> Command | None:
        """The winning revision of that name, until its tick leaves the window."""
        return self._native.command(source, sequence)

    def advance(self) -> Records:
        """Moves the present on by one tick, and returns that step's events as they now stand."""
        return self._native.advance()

    @property
    def final_events(self) -> Records:
        """Those of the tick that the last `advance` moved out of the reach of commands."""
        return self._native.final_events()

    def what_if(self, plan: Plan) -> Branch:
        """What `submit` would give. It changes nothing."""
        return self.what_if_each([plan])[0]

    def what_if_each(self, plans: Iterable[Plan]) -> list[Branch]:
        """The same for many plans, in parallel."""
        return [self._branch_of(native) for native in self._native.what_if(plans)]

    def _branch_of(self, native: _core.Simulation) -> Branch:
        branch = Branch._wrap(native, self._setup, self._checks)
        branch._window = self._window
        return branch

    def adopt(self, branch: Branch) -> Changes:
        """Makes a branch's plan real. That is free unless the timeline has changed since."""
        if not isinstance(branch, Branch):
            raise WrongTypeError(f"must be a Branch, not {type(branch).__name__}", field="branch")
        return self._native.adopt(branch._native)

    @property
    def memory_bytes(self) -> int:
        """An estimate of what the kept frames and the commands hold."""
        return self._native.memory_bytes()
