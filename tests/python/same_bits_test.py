import os
from pathlib import Path

import pytest

import foretick as ft

FOLDER = Path(os.environ["TESTED_SCENES"])
SCENES = [line.rsplit(maxsplit=2) for line in (FOLDER / "hashes.txt").read_text().splitlines()]


def test_there_are_scenes():
    assert len(SCENES) > 5


@pytest.mark.parametrize(("name", "ticks", "printed"), SCENES)
def test_a_scene_of_same_bits_has_the_programs_hash(name, ticks, printed):
    world = ft.load_scene(FOLDER / f"{name}.snapshot", plugins=[FOLDER / "rules.so"])
    world.step(int(ticks), events=False)
    assert world.hash == printed


def test_a_prediction_is_the_programs(root, pool, program):
    printed = program("predict", root / "examples/pool.json", "--ms", 500, "--entity", 1)
    assert list(pool.predict(1, ms=500).state.position) == printed["entities"][0]["position"]
