"""Pool as a Gymnasium environment. Importing this registers it as `foretick/Pool-v0`.

A step is one shot, played until the table is at rest.

- An action is the cue ball's velocity as a share of `MAX_SPEED`. A longer one is cut to that.
- An observation has a row for each ball, the cue ball last: its x and y as shares of the table,
  and 1. A ball that is potted has three zeros.
- The reward is the number of balls potted, or -1 if the cue ball is.
- An episode ends when the table is clear or the cue ball is potted, and is cut off at `max_shots`.
"""

import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .commands import SetVelocity
from .entities import Entity, OnHit
from .errors import InvalidArgumentError
from .settings import Bounds
from .shapes import Circle
from .world import World

__all__ = ["CUE_BALL", "MAX_SPEED", "TABLE", "PoolEnv", "PoolVectorEnv", "racked_table", "shot_of"]

TABLE = (2.54, 1.27)
"""In metres."""
CUE_BALL = 16
"""The other balls are 1 to 15."""
MAX_SPEED = 8.0

_BALL_RADIUS = 0.0286
_BALLS = range(1, CUE_BALL + 1)
_LONGEST_SHOT_MS = 60_000

Array: TypeAlias = NDArray[np.float32]
Info: TypeAlias = dict[str, Any]
Step: TypeAlias = tuple[Array, float, bool, bool, Info]


def racked_table(cue_y: float = TABLE[1] / 2) -> World:
    """A table that is ready for the break. It steps on one thread."""
    length, width = TABLE
    table = World(bounds=Bounds((0, 0), TABLE), threads=1)
    ball = Entity(
        Circle(_BALL_RADIUS),
        mass=0.17,
        restitution=0.93,
        friction=0.05,
        linear_damping=0.5,
        angular_damping=2,
        on_hit=OnHit(destroy=True, layers=["pocket"]),
    )
    pitch = 2.015 * _BALL_RADIUS
    rack = [
        (0.75 * length + pitch * row * math.sqrt(3) / 2, width / 2 + pitch * (place - row / 2))
        for row in range(5)
        for place in range(row + 1)
    ]
    table.spawn_many(ball, position=[*rack, (length / 4, cue_y)])

    pocket = Entity(Circle(0.035), motion="static", sensor=True, layer="pocket")
    corners = [(x, y) for x in (0, length) for y in (0, width)]
    table.spawn_many(pocket, position=[*corners, (length / 2, -0.015), (length / 2, width + 0.015)])
    return table


def shot_of(action: Sequence[float] | Array) -> SetVelocity:
    """What an action does, to try with `env.unwrapped.world.roll_out`."""
    share = np.asarray(action, dtype=np.float64)
    if share.shape != (2,) or not np.isfinite(share).all():
        raise InvalidArgumentError("must be 2 finite numbers", field="action")
    x, y = share.tolist()
    speed = MAX_SPEED / max(1, math.sqrt(x * x + y * y))
    return SetVelocity(CUE_BALL, (speed * x, speed * y))


class PoolEnv(gymnasium.Env[Array, Array]):
    """One table. `world` is that table now, to search in or to show in a notebook."""

    def __init__(self, max_shots: int = 50, render_mode: None = None) -> None:
        if render_mode is not None:
            raise InvalidArgumentError("must be None: it draws nothing", field="render_mode")
        self.action_space = gymnasium.spaces.Box(-1, 1, (2,), np.float32)
        self.observation_space = gymnasium.spaces.Box(0, 1, (len(_BALLS), 3), np.float32)
        self.max_shots = max_shots
        self.world = racked_table()
        self._shots = 0

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Racks the balls, and puts the cue ball at a random place on the head string."""
        super().reset(seed=seed)
        self.world = racked_table(TABLE[1] * self.np_random.uniform(0.2, 0.8))
        self._shots = 0
        return self._observe(), {}

    def step(self, action: Array) -> Step:
        """Plays one shot."""
        before = len(self.world)
        played = self.world.roll_out(
            [shot_of(action)], ms=_LONGEST_SHOT_MS, until_rest=True, worlds=True
        )
        self.world = played.worlds[0]
        self._shots += 1

        balls = self._observe()
        scratched, cleared = not balls[-1, 2], not balls[:-1, 2].any()
        reward = -1.0 if scratched else float(before - len(self.world))
        return balls, reward, scratched or cleared, self._shots >= self.max_shots, {}

    def _observe(self) -> Array:
        states = np.asarray(self.world.states())
        balls = states[states["id"] <= CUE_BALL]
        rows = np.zeros((len(_BALLS), 3), np.float32)
        rows[balls["id"] - 1, :2] = (balls["position"] / TABLE).clip(0, 1)
        rows[balls["id"] - 1, 2] = 1
        return rows


class PoolVectorEnv(VectorEnv[Array, Array, NDArray[Any]]):
    """Many tables, whose shots are played in parallel by `threads`: by default, one for each core.

    A table whose episode has ended is racked again by the next step, in place of its shot.
    """

    closed = True  # Until it is whole, or Gymnasium would close what a failed constructor leaves.

    def __init__(
        self,
        num_envs: int = 1,
        max_shots: int = 50,
        threads: int | None = None,
        render_mode: None = None,
    ) -> None:
        if num_envs < 1:
            raise InvalidArgumentError("must be at least 1", field="num_envs")
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = num_envs
        self.envs = [PoolEnv(max_shots, render_mode) for _ in range(num_envs)]
        self.single_action_space = self.envs[0].action_space
        self.single_observation_space = self.envs[0].observation_space
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._ended = np.zeros(num_envs, bool)
        self._threads = ThreadPoolExecutor(threads or os.cpu_count())
        self.closed = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """Racks every table, or those for which the array `options["reset_mask"]` is true.

        One seed gives the tables that and the following ones.
        """
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise InvalidArgumentError(f"must be {self.num_envs} bools", field="reset_mask")
        if not isinstance(seed, Sequence):
            seed = [None if seed is None else seed + index for index in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise InvalidArgumentError(f"must be one, or {self.num_envs}", field="seed")

        balls = [
            env.reset(seed=own)[0] if racks else env._observe()
            for env, own, racks in zip(self.envs, seed, mask, strict=True)
        ]
        self._ended[mask] = False
        return np.stack(balls), {}

    def step(self, actions: Array) -> tuple[Array, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Plays a shot on each table."""
        if np.shape(actions) != (self.num_envs, 2) or not np.isfinite(actions).all():
            reason = f"must be {self.num_envs} rows of 2 finite numbers"
            raise InvalidArgumentError(reason, field="actions")

        steps = self._threads.map(_step_or_rack, self.envs, actions, self._ended)
        balls, rewards, terminated, truncated, _ = map(np.array, zip(*steps, strict=True))
        self._ended = terminated | truncated
        return balls, rewards, terminated, truncated, {}

    def close_extras(self, **_: Any) -> None:
        self._threads.shutdown()


def _step_or_rack(env: PoolEnv, action: Array, ended: bool) -> Step:
    return (env.reset()[0], 0.0, False, False, {}) if ended else env.step(action)


gymnasium.register(
    "foretick/Pool-v0",
    entry_point="foretick.pool:PoolEnv",
    vector_entry_point="foretick.pool:PoolVectorEnv",
)
