import copy
import dataclasses
import pickle
import re

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

import foretick as ft

DISC = ft.Entity(ft.Circle(0.5))


def test_a_body_falls_as_the_closed_form_says():
    world = ft.World(gravity=(0, -10))
    ball = world.spawn(shape=ft.Circle(0.5), position=(0, 5), velocity=np.array([3, 0]))
    x, y = world.predict(ball, ms=500).state.position
    assert (x, y) == approx((1.5, 5 - 10 * 0.5**2 / 2))
    assert world.predict(ball, ticks=30).state.position == (x, y)

    world.step(30)
    assert (world.tick, world.state(ball).position) == (30, (x, y))
    assert re.fullmatch("[0-9a-f]{16}", world.hash)


def test_it_is_a_container_of_ids(discs):
    assert (len(discs), list(discs), 2 in discs, 3 in discs) == (2, [1, 2], True, False)
    assert repr(discs) == "<World at tick 0, with 2 entities>"
    discs.schedule(ft.Command(ft.Destroy(2), tick=3))
    assert (discs.size(ticks=4), discs.contains(2, ticks=4)) == (1, False)
    assert discs.named("right") == [2]
    discs.destroy(1)
    assert list(discs) == [2]


def test_defaults_are_the_scene_readers():
    world = ft.parse_scene('{"entities": [{"shape": {"circle": {"radius": 0.5}}}]}')
    assert world.entity(1) == dataclasses.replace(DISC, id=1)
    assert world.settings == ft.Settings() == ft.World().settings


def test_the_default_limits_are_the_programs(root):
    header = (root / "sim/include/foretick/settings.hpp").read_text().replace("'", "")
    limits = {name: int(most) for name, most in re.findall(r"(max_\w+) = (\d+);", header)}
    assert dataclasses.asdict(ft.Limits()) == limits


def test_questions_about_the_future(discs):
    assert discs.next_hit(1, ms=1000).time_ms == approx(510)
    assert discs.next_hit(1, ms=400) is None
    assert discs.events(ms=1000).type.tolist() == ["begin", "end"]
    assert len(discs.events(from_ms=600, ms=1000)) == 0
    assert discs.closest_approach(1, 2, ms=1000).distance == approx(1)
    assert discs.aim((3.04, -2), 10, 2, ms=1000).velocity == approx((0, 10))
    assert [each.id for each in discs.predict_all([2], ms=1000).entities] == [2]
    assert discs.bounds_of(1, ms=250) == ft.Area(approx((0.5, -0.5)), approx((1.5, 0.5)))

    later = discs.world(ticks=40)
    outlook = discs.outlook()
    discs.step(40)
    assert later.hash == discs.hash == outlook.hash_at(ticks=40) != outlook.hash


def test_forecasts_compare_by_value(discs):
    forecast = discs.predict_all(ms=600, path=True)
    assert forecast == discs.copy().predict_all(ms=600, path=True) != discs.predict_all(ms=600)


def test_steps_give_all_their_events_or_none(discs):
    assert len(discs.copy().step(60, events=False)) == 0
    assert discs.step(60).tick.tolist() == [30, 30]
    assert (discs.stats.awake, len(discs.step(0))) == (2, 0)


def test_too_many_events_leave_the_world_as_it_was(pool):
    pool.set_options(limits=ft.Limits(max_events=5))
    with pytest.raises(ft.LimitExceededError, match="events=False"):
        pool.step(60)
    assert pool.tick == 0


def test_joints_are_listed_and_removed(discs):
    rope = discs.add_joint(ft.Distance(limits=ft.JointLimits(max=9)), a=1, b=2, name="rope")
    assert discs.joints_of(2) == discs.joints_named("rope") == [rope]
    assert (discs.joint_count(), discs.joint(rope).kind.limits.max) == (1, 9)
    discs.remove_joint(rope)
    assert not discs.contains_joint(rope)
    for when in ({}, {"ticks": 1}):
        with pytest.raises(ft.NotFoundError):
            discs.joint_state(rope, **when)


def test_a_command_names_what_it_spawns():
    world = ft.World()
    receipts = world.schedule(ft.Command(ft.Spawn(DISC), source=3, sequence=4))
    assert receipts == [ft.Receipt(3, 4, 0)]
    assert world.step().a.tolist() == [ft.spawned_id(3, 4)]


def test_arrays_are_filled_in_place(discs):
    states, positions = np.zeros(5, ft.STATE), np.zeros((5, 2))
    assert np.shares_memory(discs.states(out=states), states)
    assert states["id"].tolist() == [1, 2, 0, 0, 0]
    assert discs.positions(out=positions, ms=250).tolist() == [approx([1, 0]), [3.04, 0]]
    assert positions[1, 0] == 3.04
    assert ft.World().positions().shape == (0, 2)


@pytest.mark.parametrize(
    ("out", "error"),
    [
        (np.zeros((1, 2)), ValueError),
        (np.zeros((2, 3)), ValueError),
        (np.zeros(()), ValueError),
        (np.zeros((4, 2))[::2], ValueError),
        (np.broadcast_to(np.zeros((2, 2)), (2, 2)), ValueError),
        (np.zeros((2, 2), np.float32), TypeError),
        ([[0, 0], [0, 0]], TypeError),
    ],
)
def test_an_array_that_does_not_fit_is_refused(discs, out, error):
    with pytest.raises(error, match=r"^out: "):
        discs.positions(out=out)


def test_a_bookmark_leaves_out_what_it_has_seen(discs):
    seen = ft.Bookmark()
    assert discs.moved(seen).id.tolist() == [1, 2]
    discs.step()
    assert discs.moved(seen).id.tolist() == [1]
    discs.destroy(2)
    assert (len(discs.moved(seen)), seen.gone) == (0, [2])


def test_a_game_is_copied_with_its_bookmark_and_its_space(discs):
    seen = ft.Bookmark()
    discs.moved(seen)
    twin, twins_seen, space = copy.deepcopy((discs, seen, discs.space()))
    for world, bookmark in ((twin, twins_seen), (discs, seen)):
        world.step()
        assert world.moved(bookmark).id.tolist() == [1]
    assert space.at((3, 0)) == [2]


def test_entities_are_spawned_from_arrays():
    world = ft.World()
    positions = np.arange(12.0).reshape(3, 4)[:, ::2]
    shapes = [ft.Circle(radius) for radius in (1, 2, 9)]
    ids = world.spawn_many(DISC, position=positions, shape=shapes, user_data=np.array([7, 8, 9]))
    assert ids.tolist() == [1, 2, 3]
    assert world.positions().tolist() == positions.tolist()
    assert (world.entity(ids[2]).shape, world.state(3).user_data) == (ft.Circle(9), 9)
    assert world.overlaps().pairs.tolist() == [[2, 3]]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"mass": [1, 1, -1]}, r"^entities\[2\]\.mass"),
        ({"id": [8, 8]}, r"^entities\[1\]\.id"),
        ({"mass": [1, "2"]}, r"^mass\[1\]: must be a number, not str"),
        ({"mass": [1], "angle": [1, 2]}, "differ in length"),
        ({"mass": 1}, "^mass: must have a row for each"),
        ({"weight": [1]}, "^weight: is no field"),
        ({}, "at least one field"),
    ],
)
def test_spawning_from_arrays_is_all_or_nothing(discs, columns, message):
    before = discs.snapshot()
    with pytest.raises(ft.Error, match=message):
        discs.spawn_many(DISC, **columns)
    assert discs.snapshot() == before


@pytest.mark.parametrize(
    "duplicate",
    [
        ft.World.copy,
        copy.copy,
        copy.deepcopy,
        lambda world: pickle.loads(pickle.dumps(world)),
        lambda world: ft.World.restore(world.snapshot(), threads=1, limits=world.options.limits),
    ],
)
def test_a_duplicate_is_exact_and_independent(pool, duplicate):
    pool.set_options(threads=1, limits=ft.Limits(max_entities=99))
    pool.schedule(ft.Command(ft.SetVelocity(16, (1, 2)), tick=40))
    pool.step(20)
    twin = duplicate(pool)
    assert twin.options == pool.options

    events = twin.step(60)
    assert pool.tick == 20
    assert pool.step(60).tobytes() == events.tobytes()
    assert pool.snapshot() == twin.snapshot()


def test_the_program_continues_a_saved_world(pool, program, tmp_path):
    file = tmp_path / "zażółć.snapshot"
    pool.save(file, ticks=20)
    assert program("run", file, "--ticks", 20, "--summary")["hash"] == pool.hash_at(ticks=40)
    assert ft.load_scene(file).tick == 20


def test_a_world_is_true_and_holds_only_ids(discs):
    assert ft.World()
    assert np.uint64(1) in discs
    assert not any(each in discs for each in (None, -1, 2**64, "left"))


def test_spawn_many_takes_a_shape():
    world = ft.World()
    ids = world.spawn_many(ft.Circle(2), position=[(0, 0), (9, 0)])
    assert [world.entity(id).shape for id in ids] == [ft.Circle(2)] * 2


def test_what_a_prediction_was_not_asked_for_is_none(discs):
    plain, bare = discs.predict(1, ms=600), discs.predict_all(1, ms=600, events=False, path=True)
    assert (plain.path, len(plain.events)) == (None, 2)
    assert bare.events is bare.entities[0].events is None
    assert bare.entities[0].path.time_ms[-1] == 600
