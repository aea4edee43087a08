"""Each query of the schema can be asked from Python, and each field of an answer can be read.

The expected values are worked out by hand, or are the program's.
"""

import math
from typing import get_args

import numpy as np
import pytest
import schema
from pytest import approx  # noqa: PT013

import foretick as ft

DOT = ft.Circle(0.25)
BAR = ft.Box(6, 0.1)


@pytest.fixture(scope="module")
def space():
    """Unit discs 1 to 4 at x = 0, 10, 20 and 30: plain, blue, a sensor, and not collidable."""
    world = ft.World()
    disc = ft.Entity(ft.Circle(1), motion="static")
    world.spawn(disc)
    world.spawn(disc, position=(10, 0), layer="blue")
    world.spawn(disc, position=(20, 0), sensor=True)
    world.spawn(disc, position=(30, 0), collidable=False)
    return world.space()


def pierced(space, **filter):
    return space.cast_ray_all((-5, 0), (35, 0), **filter).id.tolist()


def hit_of(hit):
    return (hit.id, hit.distance, *hit.point, *hit.normal)


# The fields that a question shows to arrive, the question, and its answer.
QUESTIONS = [
    ("Question.point Vec2.x Vec2.y Answer.ids", lambda s: s.at((10, 0.5)), [2]),
    (
        "Question.overlap PlacedShape.shape PlacedShape.position",
        lambda s: s.overlapping(BAR, (7, 0)) + s.overlapping(DOT, (7, 0)),
        [2],
    ),
    ("PlacedShape.angle", lambda s: s.overlapping(BAR, (10, 3), angle=math.pi / 2), [2]),
    ("Question.nearest Nearest.point", lambda s: s.nearest((7, 0)).distance.tolist(), [2]),
    ("Nearest.count Answer.hits", lambda s: s.nearest((7, 0), count=2).id.tolist(), [2, 1]),
    ("Nearest.max_distance", lambda s: s.nearest((7, 0), 2, max_distance=5).id.tolist(), [2]),
    (
        "Question.ray Ray.from Ray.to QueryHit.id QueryHit.distance QueryHit.point QueryHit.normal",
        lambda s: hit_of(s.cast_ray((5, 0.6), (15, 0.6))),
        (2, 4.2, 9.2, 0.6, -0.8, 0.6),
    ),
    ("Ray.all", pierced, [1, 2]),
    (
        "Question.shape_cast ShapeCast.shape ShapeCast.from ShapeCast.to",
        lambda s: hit_of(s.cast_shape(DOT, (5, 0), (15, 0))),
        (2, 3.75, 9, 0, -1, 0),
    ),
    ("ShapeCast.angle", lambda s: s.cast_shape(BAR, (0, 9), (0, 0), math.pi / 2).distance, 5),
    (
        "Question.column Answer.runs SolidRun.id SolidRun.top SolidRun.bottom",
        lambda s: s.column_at((10.6, 0))[0].tolist(),
        (2, -0.8, 0.8),
    ),
    (
        "Question.filter QueryFilter.layers LayerList.names",
        lambda s: pierced(s, layers=["blue"]),
        [2],
    ),
    ("QueryFilter.ignore", lambda s: pierced(s, ignore=2), [1]),
    ("QueryFilter.sensors", lambda s: pierced(s, sensors=True), [1, 2, 3]),
    ("QueryFilter.non_collidable", lambda s: pierced(s, non_collidable=True), [1, 2, 4]),
    ("Answer.question", lambda s: s.at_each([(5, 5), (0, 0), (10, 0)]).owners.tolist(), [1, 2]),
]


@pytest.mark.parametrize(("fields", "ask", "answer"), QUESTIONS)
def test_a_question_gets_its_answer(space, fields, ask, answer):
    assert ask(space) == approx(answer, abs=1e-6), fields


def test_the_questions_reach_every_field_of_a_query():
    shown = {name for fields, _, _ in QUESTIONS for name in fields.split()}
    shapes = schema.fields_under("Shape").keys()  # They are read as an entity's are.
    assert schema.fields_under("Question", "Answer").keys() - shapes - shown == set()


def dumbbell(user_data, x, speed):
    """Its part 1 is a disc at its origin, and its part 0 is far out of the way."""
    parts = [ft.Part(DOT, position=(0, 9 + x), sensor=True), ft.Part(ft.Circle(0.5), layer="tip")]
    return ft.Entity(
        ft.Compound(parts), user_data=user_data, position=(x, 1), velocity=(speed, 0), mass=2
    )


def observe_meeting():
    """Two equal discs meet after 510 ms at (2.54, 1), and go on together at half the speed."""
    world = ft.World()
    world.spawn(dumbbell(11, 0, 4))
    world.spawn(dumbbell(22, 3.04, 0))
    met = {"a": 1, "b": 2, "tick": 30, "time_ms": 510, "point": (2.54, 1), "normal": (1, 0)}
    met |= {"type": "begin", "impulse": 4, "value": 4, "user_data_a": 11, "user_data_b": 22}
    yield "Event", world.next_hit(1, ms=600), met | {"part_a": 1, "part_b": 1}
    yield "Event", world.events(ms=600)[0], met | {"part_a": 1, "part_b": 1}

    touch = {"other": 2, "normal": (1, 0), "part": 1, "other_part": 1, "other_user_data": 22}
    yield "Collision", world.contacts(1, ms=600)[0], touch | {"other_layer": "tip"}
    yield "MassData", world.mass_data(1), {"mass": 2, "inertia": 0.25, "center": (0, 1)}

    world.spawn(DOT, position=(0, 10), motion="static")
    yield "Event", world.step()[0], {"b": 3, "sensed": True}
    yield "Collision", world.contacts(1)[0], {"other": 3, "sensed": True}


def observe_flight():
    world = ft.World(bounds=ft.Bounds((-5, -5), (5, 5), "wrap"))
    world.spawn(DOT, velocity=(8, 1), angular_velocity=2, user_data=5)
    then = {"position": (-2, 1), "velocity": (8, 1), "angle": 2}
    state = then | {"id": 1, "angular_velocity": 2, "user_data": 5}
    yield "EntityState", world.state(1, ms=1000), state
    yield "EntityState", world.states(ms=1000)[0], state

    path = world.predict(1, ms=1000, path=True).path
    yield "PathPoint", path[-1], then | {"time_ms": 1000}
    yield "PathPoint", path[path.position[:, 0] < 0][0], {"jump": True}


def observe_rest():
    world = ft.World(gravity=(0, -10))
    world.spawn(ft.Box(20, 2), position=(0, -1), motion="static")
    ball = world.spawn(ft.Circle(0.5), position=(3, 0.5), mass=6)
    walker = world.spawn(ft.Circle(0.5), position=(-3, 0.5), motion="character")
    yield "EntityState", world.state(walker, ms=100), {"grounded": True}
    yield "EntityState", world.state(ball, ms=5000), {"asleep": True}
    yield "Collision", world.contacts(ball, ms=300)[0], {"point": (3, 0), "impulse": 6 * 10 / 60}

    beam = world.spawn(DOT, position=(2, 5), angle=0.5, mass=3)
    world.add_joint(ft.Weld(), id=7, a=1, b=beam, anchor=(0, 5), reference_angle=0.5)
    held = {"id": 7, "a": 1, "b": beam, "force": 30, "torque": 60}
    yield (
        "JointState",
        world.joint_state(7, ms=300),
        held | {"anchor_a": (0, 5), "anchor_b": (0, 5)},
    )
    yield "JointState", world.joint_states(ms=300)[0], held

    rod = world.add_joint(ft.Distance(), b=beam, anchor_a=(2, 9))
    yield "JointState", world.joint_state(rod), {"coordinate": 4}
    world.remove_joint(rod)
    world.apply(ft.SetJoint(7, break_force=1))
    events = world.step()
    yield "Event", events[events.type == "break"][0], {"joint": 7}


def observe_reports():
    world = ft.World(behaviors={"report": lambda context: context.report(9, 2.5)})
    world.spawn(DOT, behaviors=[ft.Custom("report")], lifetime_ms=1)
    events = world.step()
    yield "Event", events[0], {"type": "custom", "code": 9, "value": 2.5}
    yield "Event", events[1], {"type": "destroy", "cause": "lifetime"}


def test_every_field_of_a_state_or_an_event_can_be_read():
    messages = ["EntityState", "MassData", "Collision", "JointState", "PathPoint", "Event"]
    unread = {schema.name_of(field) for name in messages for field in schema.message(name).fields}
    for observe in (observe_meeting, observe_flight, observe_rest, observe_reports):
        for message, seen, expected in observe():
            for field, value in expected.items():
                assert getattr(seen, field) == approx(value, rel=2e-3, abs=2e-3), (message, field)
                unread.discard(f"{message}.{field}")

    # The two tests below are for the digests, and for what is gone. `observe_flight` reads a path.
    digests = {"Event.key", "EntityState.profile", "JointState.profile"}
    assert unread == digests | {"EntityState.alive", "JointState.alive", "EntityState.path"}


def test_digests_are_the_programs_or_follow_what_they_digest(root, pool, program):
    printed = program("predict", root / "examples/pool.json", "--ms", 300, "--events")["events"]
    assert pool.events(ms=300).key.tolist() == [event["key"] for event in printed] != []

    world = ft.World()
    world.spawn_many(ft.Entity(DOT), name=["same", "same", "other"])
    for strength in (5, 5, 6):
        world.add_joint(ft.Weld(), b=1, break_force=strength)
    for profiles in (world.states().profile, world.joint_states().profile):
        assert profiles[0] == profiles[1] != profiles[2]


def test_what_is_gone_has_no_state(discs):
    discs.add_joint(ft.Distance(), a=1, b=2)
    discs.schedule(ft.Destroy(1))
    forecast = discs.predict_all(ticks=1, joints=True)
    are_gone = [each.state is None for each in forecast.entities + forecast.joints]
    assert are_gone == [True, False, True]


@pytest.mark.parametrize(
    ("field", "names", "beside"), [("type", ft.EventType, set()), ("cause", ft.Cause, {"none"})]
)
def test_every_type_and_cause_of_an_event_has_its_name(field, names, beside):
    enum = schema.message("Event").fields_by_name[field].enum_type
    assert set(get_args(names)) == {*schema.values_of(enum), *beside}
    assert ft.EVENT[field] == np.array(get_args(names)).dtype
