from xml.etree import ElementTree

import numpy as np
import pytest

import foretick as ft


def picture(world):
    return ElementTree.fromstring(world._repr_svg_())


def test_each_ball_is_drawn_where_it_is(pool):
    groups = {each.findtext("{*}title"): each for each in picture(pool).iterfind(".//{*}g[@color]")}
    assert len(groups) == 22
    assert groups["16 cue"].get("transform") == "translate(0.635,0.6) rotate(0)"
    assert groups["16 cue"].find("{*}circle").get("r") == "0.0286"


@pytest.mark.parametrize("name", ["boss", "bridge", "platformer", "red_blue", "shooter"])
def test_an_example_is_drawn_whole(root, name):
    world = ft.load_scene(root / f"examples/{name}.json")
    drawn = picture(ft.Timeline(world, future_ticks=0))
    assert len(drawn.findall(".//{*}title")) == len(world)


def test_a_mask_is_drawn_by_its_runs():
    world = ft.World()
    world.spawn(ft.Mask(ft.Bitmap.from_text(["#.#", ".##"])), motion="static")
    runs = picture(world).find(".//{*}path").get("d")
    assert runs == "M0 0H1v1H0zM2 0H3v1H2zM1 1H3v1H1z"


def test_a_name_stays_text():
    world = ft.World()
    world.spawn(ft.Circle(1), name='</title><script>"&\x00\uffff')
    assert picture(world).findtext(".//{*}title") == '1 </title><script>"&'


def test_a_large_world_gives_a_picture_of_bounded_size():
    world = ft.World()
    assert picture(world).findtext("{*}text") == "Tick 0: 0 entities"
    world.spawn_many(ft.Entity(ft.Circle(1)), position=np.arange(60_000.0).reshape(-1, 2))
    assert len(world._repr_svg_()) < 600_000
    assert picture(world).findtext("{*}text").endswith(" of 30,000 entities")
