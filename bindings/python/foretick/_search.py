"""Plays plans: all at once, or in batches on this machine or on a Dask cluster."""

from __future__ import annotations

import dataclasses
import math
import pickle
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .arrays import Groups, Records
from .commands import Plan
from .errors import renumber
from .rollouts import Outcome, Outcomes, join_outcomes, only_asked

if TYPE_CHECKING:
    from .view import View

Progress: TypeAlias = Callable[[int, int], object]

# Each batch may record the future without a plan again, so there are no more than it takes to keep
# all workers busy to the end, and to show progress.
_BATCHES_PER_THREAD = 4
_BATCHES_HERE = 10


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
            np.array(ends, "U7"),
            np.array(times),
            states.reshape(len(plans), len(self.rollout.ids)).view(Records),
            events if self.rollout.events else _no_groups(events),
            np.array([f"{hash:016x}" for hash in hashes], "U16"),
            [only_asked(forecast, self.rollout.forecast) for forecast in forecasts],
            [view._world_of(native) for native in worlds],
            np.empty(0),
        )
        return outcomes if self.score is None else _scored(outcomes, self.score)

    def play_here(self, view: View, plans: Sequence[Plan], progress: Progress) -> Outcomes:
        parts = []
        progress(0, len(plans))
        for first, batch in _batches(plans, _BATCHES_HERE):
            parts.append(self.play(view, batch, first))
            progress(first + len(batch), len(plans))
        return join_outcomes(parts)

    def play_on(
        self, client: Any, view: View, plans: Sequence[Plan], progress: Progress
    ) -> Outcomes:
        import cloudpickle

        # It is a task, and is not scattered, so that the scheduler can make it again if every
        # worker that has it dies. Each other worker fetches it once.
        shared = client.submit(pickle.loads, cloudpickle.dumps((self, view)), pure=False)
        threads = max(1, sum(client.nthreads().values()))
        batches = _batches(plans, _BATCHES_PER_THREAD * threads)
        futures = [
            client.submit(_play_batch, shared, cloudpickle.dumps(batch), first, pure=False)
            for first, batch in batches
        ]
        try:
            _wait(client, futures, [len(batch) for _, batch in batches], progress)
            return join_outcomes([future.result() for future in futures])
        finally:
            client.cancel([shared, *futures])


def show_progress(done: int, total: int) -> None:
    end = "\n" if done == total else ""
    print(f"\rRolled out {done:,} of {total:,} plans", end=end, file=sys.stderr, flush=True)


def _batches(plans: Sequence[Plan], most: int) -> list[tuple[int, Sequence[Plan]]]:
    size = math.ceil(len(plans) / most)
    return [(first, plans[first : first + size]) for first in range(0, len(plans), size)]


def _play_batch(shared: tuple[Search, View], plans: bytes, first: int) -> Outcomes:
    search, view = shared
    return search.play(view, pickle.loads(plans), first)


def _wait(client: Any, futures: list[Any], sizes: list[int], progress: Progress) -> None:
    """Until all are done, or one has failed."""
    import distributed

    size_of = {future.key: size for future, size in zip(futures, sizes, strict=True)}
    done = 0
    progress(done, sum(sizes))
    for future in distributed.as_completed(futures, loop=client.loop):
        if future.status in {"error", "cancelled"}:
            return
        done += size_of[future.key]
        progress(done, sum(sizes))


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
