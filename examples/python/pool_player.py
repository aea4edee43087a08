"""Plays Gymnasium's pool environment: for each shot it plays many to rest, and takes the best."""

import argparse
import contextlib
from typing import Any

import numpy as np

import foretick as ft
from foretick.pool import CUE_BALL, PoolEnv, shot_of


def worth(outcome: ft.Outcome) -> float:
    potted = outcome.events.a
    return -1 if CUE_BALL in potted else len(potted)


def play(directions: int, client: Any) -> None:
    angles = np.linspace(0, 2 * np.pi, directions, endpoint=False)
    headings = np.array([ft.direction_of(angle) for angle in angles])
    actions = np.concatenate([power * headings for power in (0.2, 0.4, 0.7, 1)])
    shots = [shot_of(action) for action in actions]

    env = PoolEnv()
    env.reset(seed=1)
    over = False
    while not over:
        scores = env.world.roll_out(
            shots,
            ms=60_000,
            until_rest=True,
            events=[ft.EventPattern("destroy")],
            score=worth,
            client=client,
        ).scores
        balls, reward, ended, cut_off, _ = env.step(actions[scores.argmax()])
        over = ended or cut_off
        left = balls[:-1, 2].sum()
        print(f"It foresees {scores.max():.0f}, pots {reward:.0f}, and leaves {left:.0f}.")


def cluster_at(address: str | None) -> contextlib.AbstractContextManager[Any]:
    if address is None:
        return contextlib.nullcontext()
    import distributed

    client: contextlib.AbstractContextManager[Any] = distributed.Client(address)
    return client


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--directions", type=int, default=250, help="each is tried at 4 speeds")
    parser.add_argument("--dask", metavar="ADDRESS", help="a scheduler whose workers search")
    arguments = parser.parse_args()
    with cluster_at(arguments.dask) as cluster:
        play(arguments.directions, cluster)
