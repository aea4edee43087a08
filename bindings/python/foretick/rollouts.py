"""What to ask of rollouts, and what comes of them."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Literal, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._values import MaybeNone, value
from .arrays import Floats, Groups, Records, join_groups, join_records
from .observations import EventType, Forecast, Prediction

if TYPE_CHECKING:
    from .world import World

__all__ = ["EndedBy", "EventPattern", "Include", "Outcome", "Outcomes"]

EndedBy: TypeAlias = Literal["horizon", "event", "rest"]
Foreseen = TypeVar("Foreseen", Prediction, Forecast)


@value
class EventPattern:
    """Picks out events. A field that is left out matches any."""

    type: EventType | None = None
    _: KW_ONLY
    entity: int = 0
    """Its `a` or its `b`,"""
    other: int = 0
    """and the other of the two."""
    code: int | None = None


@value
class Include:
    """What a forecast holds beside the final states."""

    _: KW_ONLY
    events: bool = True
    path: bool = False
    unknown_ids: bool = False
    """List an id that never exists on the way, instead of raising."""
    joints: bool = False


def only_asked(answer: Foreseen, include: Include) -> Foreseen:
    """Puts None into a new answer where an empty array would pass for "nothing happens"."""
    if not include.events:
        object.__setattr__(answer, "events", None)
    if isinstance(answer, Forecast):
        for prediction in answer.entities:
            only_asked(prediction, include)
    elif not include.path:
        object.__setattr__(answer, "path", None)
    return answer


@dataclass(frozen=True, slots=True, eq=False)
class Outcome:
    """What came of one plan: a row of `Outcomes`. What was not asked for is None."""

    ended_by: EndedBy
    time_ms: float
    states: Records | MaybeNone
    events: Records | MaybeNone
    hash: str | None
    forecast: Forecast | None
    world: World | None
    score: float | None


@dataclass(frozen=True, slots=True, eq=False)
class Outcomes:
    """What came of all plans, with a row for each. What was not asked for is empty."""

    ended_by: NDArray[np.str_]
    time_ms: Floats
    """When each ended, since tick 0."""
    states: Records
    """`STATE`s, with a column for each of `ids`. That of an entity which is gone has id 0."""
    events: Groups[Records]
    hashes: NDArray[np.str_]
    forecasts: list[Forecast]
    worlds: list[World]
    scores: Floats

    def __len__(self) -> int:
        return len(self.time_ms)

    def __getitem__(self, plan: SupportsIndex) -> Outcome:
        row = operator.index(plan)
        return Outcome(
            self.ended_by[row].item(),
            self.time_ms[row].item(),
            self.states[row] if self.states.size else None,
            self.events[row] if self.events else None,
            self.hashes[row].item() if len(self.hashes) else None,
            self.forecasts[row] if self.forecasts else None,
            self.worlds[row] if self.worlds else None,
            self.scores[row].item() if len(self.scores) else None,
        )

    def __iter__(self) -> Iterator[Outcome]:
        return (self[row] for row in range(len(self)))


def join_outcomes(parts: Sequence[Outcomes]) -> Outcomes:
    """The rows of one or more batches, in order."""
    return Outcomes(
        np.concatenate([part.ended_by for part in parts]),
        np.concatenate([part.time_ms for part in parts]),
        join_records([part.states for part in parts]),
        join_groups([part.events for part in parts]),
        np.concatenate([part.hashes for part in parts]),
        [forecast for part in parts for forecast in part.forecasts],
        [world for part in parts for world in part.worlds],
        np.concatenate([part.scores for part in parts]),
    )
