"""Runs the manual's Python, and the examples."""

import re
import runpy
import sys

import pytest


def test_the_manuals_blocks_run_in_order(root, plugins, client, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(root / "examples")
    (tmp_path / "carts.so").symlink_to(plugins / "cart_rules.so")
    monkeypatch.chdir(tmp_path)

    page = (root / "docs/python.md").read_text()
    blocks = re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    names = {"client": client}
    for block in blocks:
        exec(block, names)
    assert len(blocks) > 5
    assert names["far"].scores.tolist() == names["pots"].tolist()


@pytest.fixture
def example(root, monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(root / "examples/python" / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_the_pool_player_clears_the_table_alike_here_and_on_a_cluster(example, client):
    here = example("pool_player.py", "--directions", "60")
    assert here.endswith("and leaves 0.\n")
    assert (
        example("pool_player.py", "--directions", "60", "--dask", client.scheduler.address) == here
    )


def test_the_lander_touches_down_gently(example):
    assert example("lander.py").endswith("as foreseen.\n")
