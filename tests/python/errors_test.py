import dataclasses
import errno
import itertools
import math
import pickle

import pytest

import foretick as ft

DISC = ft.Circle(1)

REFUSALS = [
    (lambda w: w.spawn(ft.Circle(-1)), ft.InvalidArgumentError, ValueError, "shape.circle.radius"),
    (lambda w: w.spawn(DISC, id=1), ft.AlreadyExistsError, ValueError, "id"),
    (lambda w: w.state(9), ft.NotFoundError, LookupError, "id"),
    (lambda w: w.state(-1), ft.InvalidArgumentError, ValueError, "id"),
    (lambda w: w.state(2**64), ft.InvalidArgumentError, ValueError, "id"),
    (lambda w: w.state(1.0), ft.WrongTypeError, TypeError, "id"),
    (lambda w: w.spawn("circle"), ft.WrongTypeError, TypeError, "shape"),
    (lambda w: w.spawn(DISC, position=3), ft.WrongTypeError, TypeError, "position"),
    (lambda w: w.spawn(DISC, position=(1, 2, 3)), ft.InvalidArgumentError, ValueError, "position"),
    (lambda w: w.spawn(DISC, position=(1, None)), ft.WrongTypeError, TypeError, "position.y"),
    (lambda w: w.spawn(DISC, position={5, 2}), ft.WrongTypeError, TypeError, "position"),
    (lambda w: w.spawn(DISC, position="1, 2"), ft.WrongTypeError, TypeError, "position"),
    (lambda w: w.spawn(DISC, position=itertools.count()), ft.WrongTypeError, TypeError, "position"),
    (
        lambda w: w.spawn(DISC, position=range(2**50)),
        ft.InvalidArgumentError,
        ValueError,
        "position",
    ),
    (lambda w: w.roll_out([[]], ms=1, events=5), ft.WrongTypeError, TypeError, "events[0]"),
    (lambda w: w.spawn(DISC, angle=10**400), ft.InvalidArgumentError, ValueError, "angle"),
    (lambda w: w.spawn(DISC, motion="fixed"), ft.InvalidArgumentError, ValueError, "motion"),
    (lambda w: w.spawn(DISC, sensor="no"), ft.WrongTypeError, TypeError, "sensor"),
    (lambda w: w.spawn(DISC, name="\ud800"), ft.InvalidArgumentError, ValueError, "name"),
    (lambda w: w.spawn(DISC, collides_with="red"), ft.WrongTypeError, TypeError, "collides_with"),
    (lambda w: w.spawn(DISC, inputs={"fire": "1"}), ft.WrongTypeError, TypeError, "inputs.fire"),
    (lambda w: w.schedule([ft.Wake(1), 5]), ft.WrongTypeError, TypeError, "commands[1]"),
    (lambda w: w.space().at_each([(0, 0), (1,)]), ft.InvalidArgumentError, ValueError, "points"),
    (lambda w: w.step(-1), ft.InvalidArgumentError, ValueError, "ticks"),
    (lambda w: w.predict(1), ft.WrongTypeError, TypeError, ""),
    (lambda w: w.predict(1, ms=1, ticks=1), ft.WrongTypeError, TypeError, ""),
    (lambda w: w.predict(1, ms=math.nan), ft.InvalidArgumentError, ValueError, "ms"),
    (lambda w: w.predict(1, ticks=1e30), ft.InvalidArgumentError, ValueError, "ticks"),
    (lambda w: w.predict(1, ticks=10**9), ft.LimitExceededError, RuntimeError, None),
    (lambda w: w.states(ticks=-1), ft.TooLateError, ValueError, None),
    (lambda w: w.set_options(behaviors={"x": 1}), ft.WrongTypeError, TypeError, "behaviors.x"),
    (lambda w: w.set_options(plugins="a.so"), ft.WrongTypeError, TypeError, "plugins"),
    (lambda w: w.restore(w.snapshot()[:-1]), ft.DamagedDataError, ValueError, None),
    (lambda w: w.save("/no/such/folder/file"), ft.FileError, OSError, None),
    (lambda w: ft.load_scene("no such file"), ft.MissingFileError, FileNotFoundError, None),
    (lambda w: ft.Plugin("no such file"), ft.MissingFileError, FileNotFoundError, None),
    (lambda w: ft.Plugin(__file__), ft.InvalidArgumentError, ValueError, None),
    (lambda w: ft.parse_scene(b"\xff{"), ft.InvalidArgumentError, ValueError, None),
    (lambda w: w.spawn(ft.Mask(ft.Bitmap(9, 9, b""))), ft.InvalidArgumentError, ValueError, None),
    (
        lambda w: w.schedule(ft.Command(ft.Wake(id), source=1, sequence=1) for id in (1, 2)),
        ft.ConflictError,
        ValueError,
        None,
    ),
]


@pytest.mark.parametrize(("call", "error", "built_in", "field"), REFUSALS)
def test_a_refusal_names_its_field_and_changes_nothing(discs, call, error, built_in, field):
    before = discs.snapshot()
    with pytest.raises(error) as raised:
        call(discs)
    assert isinstance(raised.value, built_in)
    assert field in {None, raised.value.field}
    assert discs.snapshot() == before

    again = pickle.loads(pickle.dumps(raised.value))
    assert (type(again), str(again), vars(again)) == (error, str(raised.value), vars(raised.value))


def test_a_missing_file_has_the_systems_number():
    with pytest.raises(FileNotFoundError, match=r"^no such file: ") as raised:
        ft.load_scene("no such file")
    assert raised.value.errno == errno.ENOENT


def test_a_wrong_choice_lists_the_right_ones(discs):
    with pytest.raises(ValueError, match=r'"dynamic", "kinematic", "static" or "character"$'):
        discs.spawn(DISC, motion="fixed")
    with pytest.raises(TypeError, match=r"^shape: must be Circle, Box, .* or Mask, not int$"):
        discs.spawn(5)


def test_an_entity_that_holds_itself_is_refused(discs):
    entity = ft.Entity(DISC, behaviors=[])
    entity.behaviors.append(ft.Emit(entity))
    with pytest.raises(ft.LimitExceededError, match="nested too deeply"):
        discs.spawn(entity)


def test_an_entity_that_holds_another_a_hundred_million_times_is_refused(discs):
    entity = ft.Entity(DISC)
    for _ in range(8):
        entity = dataclasses.replace(entity, behaviors=[ft.Emit(entity)] * 10)
    with pytest.raises(ft.LimitExceededError, match="too many times"):
        discs.spawn(entity)


def test_a_compound_that_holds_itself_is_refused(discs):
    compound = ft.Compound([])
    compound.parts.append(ft.Part(compound))
    with pytest.raises(TypeError, match=r"^shape\.parts\[0\]\.shape: "):
        discs.spawn(compound)


def test_a_list_may_change_and_a_world_be_used_while_an_argument_is_read(discs):
    class Meddler:
        def __float__(self):
            points.clear()
            discs.step()
            return 4.0

    points = [(0, 0), (Meddler(), 0), (0, 3)]
    assert discs.entity(discs.spawn(ft.Polygon(points))).shape.points == [(0, 0), (4, 0), (0, 3)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: ft.World(gravty=(0, 1)), "gravty: unknown keyword; did you mean gravity"),
        (lambda w: w.set_options(seed=1), "seed: unknown keyword; expected one of threads, "),
        (lambda w: w.space().cast_ray((0, 0), (1, 1), layer="a"), "layer: .* mean layers"),
        (lambda w: w.space().at_each([], sensor=True), "sensor: .* mean sensors"),
        (lambda w: ft.parse_scene({}), "scene: .* str or bytes, not dict"),
        (lambda w: w.roll_out(ft.Wake(1), ms=1), "plans: must be a list of plans, not Wake"),
        (lambda w: w.roll_out([], ms=1, score=5), "score: must be callable"),
        (lambda w: w.roll_out([], ms=1, progress="yes"), "progress: must be callable"),
        (lambda w: ft.Timeline(w, stop_check=True), "stop_check: must be callable"),
        (lambda w: ft.Timeline(w, past_ms=1, past_ticks=1), ".* past_ms= or as past_ticks="),
        (lambda w: w.space().at_each(iter([(0, 0)])), "points: must be an array or a list"),
    ],
)
def test_a_message_names_the_users_own_mistake(discs, call, message):
    with pytest.raises(ft.WrongTypeError, match=f"^{message}"):
        call(discs)


@pytest.mark.parametrize(
    ("name", "hint"),
    [("gravity", "SetGravity"), ("tick_rate", "fixed"), ("threads", "set_options")],
)
def test_a_setting_cannot_be_assigned(discs, name, hint):
    with pytest.raises(AttributeError, match=hint):
        setattr(discs, name, 1)
