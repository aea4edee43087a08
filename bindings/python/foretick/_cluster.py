"""Plays a search's plans on the workers of a Dask cluster."""

from __future__ import annotations

import dataclasses
import functools
import pickle
import threading
import uuid
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from . import _core
from ._search import Progress, Search, batches_of
from .commands import Plan
from .errors import CancelledError
from .rollouts import Outcome, Outcomes, join_outcomes

if TYPE_CHECKING:
    from .view import View

# Enough to keep all workers busy to the end.
_BATCHES_PER_THREAD = 4
# A cluster that scales with its load has no worker until it has tasks.
_THREADS_TO_COME = 64


def play_on(
    client: Any, search: Search, view: View, plans: Sequence[Plan], progress: Progress
) -> Outcomes:
    import cloudpickle

    name = uuid.uuid4().hex
    threads = sum(client.nthreads().values()) or _THREADS_TO_COME
    batches = batches_of(plans, _BATCHES_PER_THREAD * threads)

    # It is a task, and is not scattered, so that the scheduler can make it again if every worker
    # that has it dies. Each other worker fetches it once.
    shared = client.submit(pickle.loads, cloudpickle.dumps((search, view._portable())), pure=False)
    futures = []
    try:
        for first, batch in batches:
            pickled = cloudpickle.dumps(batch)
            futures.append(client.submit(_play_batch, name, shared, pickled, first, pure=False))
        _wait(client, futures, [len(batch) for _, batch in batches], progress)
        return join_outcomes([future.result() for future in futures])
    except BaseException:
        client.run(_abandon, name, on_error="ignore")  # Dask cancels only what has not started.
        raise
    finally:
        client.cancel([shared, *futures])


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


# The rest runs on the workers.

_flags_lock = threading.Lock()


@functools.lru_cache(maxsize=1024)
def _kept_flag(name: str) -> _core.StopFlag:
    return _core.StopFlag()


def _flag_of(name: str) -> _core.StopFlag:
    """That of a search, whether a batch or the word to abandon it comes first."""
    with _flags_lock:
        return _kept_flag(name)


def _abandon(name: str) -> None:
    _flag_of(name).set()


def _play_batch(
    name: str, shared: tuple[Search, View], plans: bytes, first: int
) -> Outcomes | None:
    """None if the search is abandoned: the worker would log an exception as a fault."""
    search, view = shared
    flag = _flag_of(name)
    if search.score is not None:
        search = dataclasses.replace(search, score=_stopped_by(flag, search.score))

    try:
        return search.play(view._like(view._native.stopped_by(flag)), pickle.loads(plans), first)
    except CancelledError:
        if not flag.is_set():
            raise
        return None


def _stopped_by(
    flag: _core.StopFlag, score: Callable[[Outcome], float]
) -> Callable[[Outcome], float]:
    def score_or_stop(outcome: Outcome) -> float:
        if flag.is_set():
            raise CancelledError("the search was abandoned")
        return score(outcome)

    return score_or_stop
