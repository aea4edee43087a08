import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import distributed
import pytest

import foretick as ft


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture
def pool(root):
    """The break of examples/pool.json. The cue ball is 16."""
    return ft.load_scene(root / "examples/pool.json")


@pytest.fixture
def discs():
    """Without gravity, disc 1 meets disc 2 head on after 510 ms, and gives it its velocity."""
    world = ft.World()
    disc = ft.Entity(ft.Circle(0.5), mass=2, restitution=1, friction=0)
    world.spawn(disc, name="left", velocity=(4, 0))
    world.spawn(disc, name="right", position=(3.04, 0))
    return world


@pytest.fixture(scope="session")
def plugins():
    return Path(os.environ["TESTED_PLUGINS"])


@pytest.fixture(scope="session")
def program():
    """Runs the foretick program, and returns the JSON that it prints."""

    def run(*arguments):
        command = [os.environ["TESTED_PROGRAM"], *map(str, arguments), "--json"]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

    return run


@pytest.fixture(scope="session")
def python(root):
    """Runs code in an interpreter of its own, which must end cleanly. Returns what it prints."""

    def run(code):
        command = [sys.executable, "-c", textwrap.dedent(code)]
        done = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=240)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


@pytest.fixture(scope="session")
def start_cluster():
    """Of so many Dask workers, on loopback."""
    return lambda workers: distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


@pytest.fixture(scope="session")
def client(start_cluster):
    with start_cluster(2) as cluster, distributed.Client(cluster) as client:
        yield client
