"""Times the Python binding beside pymunk, the engine alone, and itself on Dask.

Each row is a ratio of the best of some rounds, in which the two sides take turns.
"""

import argparse
import math
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import distributed
import numpy as np
from rival import Rival

import foretick as ft

ROUNDS = 5
TICKS = 60
POOL = Path(__file__).parents[3] / "examples/pool.json"


@dataclass
class Row:
    case: str
    seconds: float
    baseline: str
    baseline_seconds: float
    goal: float | None = None
    """The least that the baseline's time over Foretick's should be."""

    def __str__(self) -> str:
        ratio = self.baseline_seconds / self.seconds
        goal = "" if self.goal is None else f"≥ {self.goal:.3g}"
        short = ", **short**" if ratio < (self.goal or 0) else ""
        times = [f"{1000 * each:,.3f} ms" for each in (self.seconds, self.baseline_seconds)]
        cells = [self.case, *times, self.baseline, f"{ratio:,.3f}", goal + short]
        return f"| {' | '.join(cells)} |"


def seconds_of(work: Callable[[], object], times: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(times):
        work()
    return (time.perf_counter() - start) / times


def race(*sides: Callable[[], object], times: int = 1, rounds: int = ROUNDS) -> list[float]:
    laps = [[seconds_of(side, times) for side in sides] for _ in range(rounds)]
    return [min(side) for side in zip(*laps, strict=True)]


def gas(count: int) -> ft.World:
    """Equal elastic discs that cover a quarter of a walled square, a second after their start."""
    random = np.random.default_rng(1)
    columns, pitch = math.ceil(math.sqrt(count)), math.sqrt(math.pi)
    cells = np.stack(np.divmod(random.permutation(count), columns), axis=1)
    play = 0.99 * (pitch - 1) / 2

    world = ft.World(bounds=ft.Bounds((0, 0), (columns * pitch, columns * pitch)), threads=1)
    world.spawn_many(
        ft.Entity(ft.Circle(0.5), restitution=1, friction=0),
        position=(cells + 0.5) * pitch + random.uniform(-play, play, (count, 2)),
        velocity=random.normal(0, 3, (count, 2)),
    )
    world.step(60)
    return world


def pool_shots(count: int) -> tuple[ft.World, list[ft.SetVelocity]]:
    """The table after its break, and shots in any direction."""
    table = ft.load_scene(POOL, threads=1)
    table = table.roll_out([[]], ms=120_000, until_rest=True, worlds=True).worlds[0]
    random = np.random.default_rng(1)
    draws = random.uniform((1, 0), (6, math.tau), (count, 2)).tolist()
    return table, [ft.SetVelocity(16, (v * math.cos(a), v * math.sin(a))) for v, a in draws]


def stepper(world: ft.World, events: bool = True) -> Callable[[], object]:
    positions = np.empty((len(world), 2))
    return lambda: (world.step(events=events), world.positions(out=positions))


def against_pymunk(_: Path) -> Iterator[Row]:
    world = gas(10_000)
    tree, hashed = Rival(world), Rival(world)
    hashed.space.use_spatial_hash(2, 100_000)
    own, *theirs = race(stepper(world), tree.step_and_read, hashed.step_and_read, times=TICKS)
    yield Row("step gas 10,000, and read positions", own, "pymunk", min(theirs), 3)

    # A copy shares its world's memory, so this also counts the first change to it.
    def copy_and_change() -> None:
        world.copy().apply(ft.SetVelocity(1, (0, 0)))

    own, their = race(copy_and_change, tree.space.copy, rounds=2)
    yield Row("copy it, and change the copy", own, "pymunk", their, 100)

    table, shots = pool_shots(1000)
    ticks: list[Any] = [0, 0]

    def search() -> None:
        ends = table.roll_out(shots, ms=120_000, until_rest=True, ids=range(1, 17)).time_ms
        ticks[0] = ends.mean() * 60 / 1000 - table.tick

    def search_in_pymunk() -> None:
        ticks[1] = np.mean(Rival(table).search(shots))

    own, their = race(search, search_in_pymunk, rounds=2)
    assert 0.7 < ticks[0] / ticks[1] < 1.4, f"the two played unlike shots: {ticks} ticks"
    yield Row("search 1,000 pool shots", own, "pymunk", their, 10)


def against_the_engine(native_steps: Path) -> Iterator[Row]:
    """Both take the very same ticks, and each tick counts with its best time."""
    laps: dict[str, list[list[float]]] = {"C++": [], "events": [], "no events": []}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "gas.snapshot")
        gas(10_000).save(file)
        for _ in range(4 * ROUNDS):
            *times, hash = subprocess.check_output([native_steps, file, str(TICKS)]).split()
            laps["C++"].append([float(each) for each in times])

            for side in ("events", "no events"):
                world = ft.load_scene(file, threads=1)
                step = stepper(world, events=side == "events")
                laps[side].append([seconds_of(step) for _ in range(TICKS)])
                assert int(hash, 16) == int(world.hash, 16)

    native, with_events, without = (np.min(side, axis=0).mean() for side in laps.values())
    yield Row("step gas 10,000, and read positions", with_events, "C++", native, 1 / 1.05)
    yield Row("the same, with `events=False`", without, "C++", native, 1 / 1.05)


def with_behaviors(_: Path) -> Iterator[Row]:
    def steer(context: ft.BehaviorContext) -> None:
        context.set_velocity((context.input("throttle"), 0))

    def crowd(behavior: ft.Behavior, threads: int) -> ft.World:
        world = ft.World(behaviors={"steer": steer}, threads=threads)
        cart = ft.Entity(ft.Circle(0.5), behaviors=[behavior], inputs={"throttle": 1})
        world.spawn_many(cart, position=[(0, 2 * row) for row in range(1000)])
        return world

    for threads in (1, 2):
        worlds = crowd(ft.Custom("steer"), threads), crowd(ft.Accelerate(1), threads)
        python, built_in = race(*(world.step for world in worlds), times=10)
        yield Row(f"step 1,000 Python behaviours, threads={threads}", python, "built-in", built_in)


def on_dask(_: Path) -> Iterator[Row]:
    table, shots = pool_shots(20_000)

    def cluster(workers: int) -> Any:
        return distributed.LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        )

    def search(client: Any) -> Callable[[], object]:
        return lambda: table.roll_out(
            shots, ms=120_000, until_rest=True, hashes=True, client=client, progress=False
        )

    with cluster(1) as small, cluster(2) as large:  # noqa: SIM117
        with small.get_client() as one, large.get_client() as two:
            on_one, on_two, here = race(search(one), search(two), search(None), rounds=3)
    yield Row("20,000 pool shots on two Dask workers", on_two, "one worker", on_one, 1.7)
    yield Row("20,000 pool shots on one Dask worker", on_one, "no cluster", here)


SUITES = {
    "pymunk": against_pymunk,
    "engine": against_the_engine,
    "behaviors": with_behaviors,
    "dask": on_dask,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("native_steps", type=Path, help="the program of that name")
    parser.add_argument("suite", nargs="?", choices=SUITES, help="default: all")
    arguments = parser.parse_args()

    print("| case | Foretick | baseline | | ratio | goal |\n|---|--:|--:|---|--:|---|")
    for name in [arguments.suite] if arguments.suite else SUITES:
        for row in SUITES[name](arguments.native_steps):
            print(row, flush=True)
