"""Plays plans: all at once, or in batches to show progress."""

from __future__ import annotations

import dataclasses
import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import TYPE_CHECKING, TypeAlias, get_args

import numpy as np

from ._arguments import check_callable
from .arrays import Groups, Records
from .commands import Plan
from .errors import renumber
from .rollouts import EndedBy, Outcome, Outcomes, join_outcomes, only_asked

if TYPE_CHECKING:
    from .view import View

Progress: TypeAlias = Callable[[int, int], object]

_BATCHES_TO_SHOW_PROGRESS = 10
_ENDED_BY = np.array(get_args(EndedBy)).dtype


@dataclass(frozen=True)
class Search:
    """What is asked of each plan."""

    rollout: SimpleNamespace
    score: Callable[[Outcome], float] | None

    def play(self, view: View, plans: Sequence[Plan], first: int = 0) -> Outcomes:
        """`first` is the index of the first of these plans among all."""
        try:
            ends, times, states, events, hashes, forecasts, worlds = view._native.roll_out(
                plans, self.rollout
            )
        except Exception as error:
            renumber(error, "plans", first)
            raise

        outcomes = Outcomes(
            np.array(ends, _ENDED_BY),
            np.array(times),
            states.reshape(len(plans), len(self.rollout.ids)).view(Records),
            events if self.rollout.events else _no_groups(events),
            np.array([f"{hash:016x}" for hash in hashes], "U16"),
            [only_asked(forecast, self.rollout.forecast) for forecast in forecasts],
            [view._world_of(native) for native in worlds],
            np.empty(0),
        )
        return outcomes if self.score is None else _scored(outcomes, self.score)

    def play_in_batches(self, view: View, plans: Sequence[Plan], progress: Progress) -> Outcomes:
        still = view._still()  # `progress` or another thread may change it between batches.
        parts = []
        progress(0, len(plans))
        for first, batch in batches_of(plans, _BATCHES_TO_SHOW_PROGRESS):
            parts.append(self.play(still, batch, first))
            progress(first + len(batch), len(plans))
        return join_outcomes(parts)


def progress_of(given: Progress | bool) -> Progress | None:
    if isinstance(given, bool):
        return _show_progress if given else None
    check_callable("progress", given)
    return given


def _show_progress(done: int, total: int) -> None:
    end = "\n" if done == total else ""
    print(f"\rRolled out {done:,} of {total:,} plans", end=end, file=sys.stderr, flush=True)


def batches_of(plans: Sequence[Plan], most: int) -> list[tuple[int, Sequence[Plan]]]:
    """With the index of their first plans. Each may record the future again, so few are best."""
    size = math.ceil(len(plans) / most)
    return [(first, plans[first : first + size]) for first in range(0, len(plans), size)]


def _no_groups(like: Groups[Records]) -> Groups[Records]:
    return Groups(like.items[:0].copy(), np.zeros(1, np.int64))


def _scored(outcomes: Outcomes, score: Callable[[Outcome], float]) -> Outcomes:
    return dataclasses.replace(
        outcomes,
        scores=np.array([float(score(outcome)) for outcome in outcomes]),
        states=outcomes.states[:, :0].copy(),
        events=_no_groups(outcomes.events),
        forecasts=[],
    )
