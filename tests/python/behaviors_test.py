import copy
import gc
import math
import pickle
import shutil
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

import foretick as ft

DISC = ft.Circle(0.5)


def world_with(behavior, count=1, **options):
    world = ft.World(behaviors={"it": behavior}, **options)
    actor = ft.Entity(DISC, behaviors=[ft.Custom("it", [0])], inputs={"throttle": 3})
    world.spawn_many(actor, position=[(0, 2 * row) for row in range(count)])
    return world


def cart(context):
    context.state[0] += 1
    context.set_velocity((context.input("throttle"), 0))


def fail_at_tick_5(context):
    if context.tick == 5:
        raise KeyError("fuel")


@pytest.mark.parametrize("threads", [1, 2])
def test_a_function_does_what_a_plugin_does(plugins, threads):
    python = world_with(cart, 600, threads=threads)
    native = ft.World(plugins=[plugins / "cart_rules.so"])
    for id in python:
        native.spawn(python.entity(id), behaviors=[ft.Custom("cart")])

    assert np.array_equal(python.positions(ticks=6), native.positions(ticks=6))
    assert python.state(600, ticks=6).position == approx((0.3, 1198))
    assert python.entity(600, ticks=6).behaviors == [ft.Custom("it", [6])]


def test_a_pickle_keeps_functions_and_plugins(plugins):
    world = world_with(cart)
    world.set_options(plugins=[plugins / "cart_rules.so"])
    world.spawn(DISC, position=(0, 9), behaviors=[ft.Custom("cart")], inputs={"throttle": 2})
    twin = pickle.loads(pickle.dumps(world))
    assert twin.states(ticks=1).velocity.tolist() == [[3, 0], [2, 0]]
    assert twin.options.plugins[0].behaviors == ["cart"]


def test_a_pickle_is_refused_if_its_plugin_has_changed(plugins, python, tmp_path):
    shutil.copy(plugins / "cart_rules.so", tmp_path / "rules.so")
    pickled = pickle.dumps(ft.World(plugins=[tmp_path / "rules.so"]))
    (tmp_path / "rules.so").unlink()
    shutil.copy(plugins / "faster_cart_rules.so", tmp_path / "rules.so")
    printed = python(f"""
        import pickle
        try:
            pickle.loads({pickled!r})
        except LookupError as error:
            print(error.reason)
    """)
    assert printed == "has the rules carts 2, not carts 1\n"


def test_a_context_sees_itself_and_others():
    seen = {}

    def look(context):
        seen.update(
            basics=(context.tick, context.dt, context.gravity, context.user_data, context.self.id),
            own=(context.entity().name, context.mass_data().mass, context.own_bounds().max),
            others=(context.find(2).position, context.find_entity(2).name, context.find(9)),
            found=(context.at((3, 0)), context.at((0, 0)), context.overlapping(DISC, (3, 0.5))),
            distances=(
                context.nearest((0, 0)).distance[0],
                context.cast_ray((0, 0), (9, 0)).distance,
                context.cast_shape(DISC, (0, 0), (9, 0)).distance,
            ),
            joints=(context.joints().id.tolist(), context.joint(1).name, context.joint(2)),
            random=0 <= context.random() < 1,
        )

    world = ft.World(tick_rate=50, gravity=(0, -1), behaviors={"look": look})
    world.spawn(DISC, name="me", mass=4, user_data=7, behaviors=[ft.Custom("look")])
    world.spawn(DISC, name="you", position=(3, 0))
    world.add_joint(ft.Distance(), a=1, b=2, name="rod")
    world.step()
    assert seen == {
        "basics": (0, 0.02, (0, -1), 7, 1),
        "own": ("me", 4, (0.5, 0.5)),
        "others": ((3, 0), "you", None),
        "found": ([2], [], [2]),
        "distances": approx((2.5, 2.5, 2), abs=1e-6),
        "joints": ([1], "rod", None),
        "random": True,
    }


def test_a_context_hears_of_contacts_and_messages(discs):
    heard = []

    def listen(context):
        for news in (context.hits, context.impacts, context.ends):
            heard.extend((context.tick, news.__name__, each.other) for each in news())
        heard.extend((context.tick, each.amount, each.sender) for each in context.messages())
        if context.hits():
            context.send(1, ft.Message(amount=2.5))
        assert context.contacts() == []

    discs.set_options(behaviors={"listen": listen})
    discs.apply(ft.SetBehaviors(1, [ft.Custom("listen")]))
    discs.apply(ft.SetProperties(1, impact_threshold=1))
    discs.step(40)
    assert heard == [(31, "hits", 2), (31, "impacts", 2), (31, "ends", 2), (32, 2.5, 1)]


@pytest.mark.parametrize(
    ("act", "action", "motion"),
    [
        (lambda c: c.set_position((1, 2)), ft.SetPosition(2, (1, 2)), "dynamic"),
        (lambda c: c.set_angle(2), ft.SetAngle(2, 2), "dynamic"),
        (lambda c: c.set_angular_velocity(2), ft.SetAngularVelocity(2, 2), "dynamic"),
        (lambda c: c.apply_force((1, 2)), ft.ApplyForce(2, (1, 2)), "dynamic"),
        (lambda c: c.apply(ft.ApplyImpulse(0, (1, 2))), ft.ApplyImpulse(2, (1, 2)), "dynamic"),
        (lambda c: c.destroy(), ft.Destroy(2), "dynamic"),
        (lambda c: c.walk(2), ft.Walk(2, 2), "character"),
        (lambda c: c.jump(2), ft.Jump(2, 2), "character"),
        (lambda c: c.drop(), ft.Drop(2), "character"),
    ],
)
def test_a_context_changes_its_entity_as_a_command_does(act, action, motion):
    def later(behavior, plan):
        world = ft.World(gravity=(0, -10), behaviors={"it": behavior})
        world.spawn(ft.Box(9, 1), position=(0, -1), motion="static", one_way=(0, 1))
        world.spawn(DISC, motion=motion, behaviors=[ft.Custom("it")])
        world.schedule(plan)
        return world.states(ticks=9).tobytes()

    acted = later(lambda context: context.tick == 3 and act(context), [])
    assert acted == later(id, ft.Command(action, tick=3)) != later(id, [])


def test_a_context_spawns_joins_and_sleeps():
    turns = []

    def build(context):
        turns.append(context.tick)
        if context.tick == 0:
            child = context.spawn(DISC, position=(3, 0))
            context.state = [context.add_joint(ft.Distance(), a=1, b=child)]
            context.sleep_until(4)
        elif context.tick == 4:
            context.set_joint(ft.SetJoint(int(context.state[0]), name="rod"))
        else:
            context.remove_joint(int(context.state[0]))
            context.sleep()

    world = world_with(build)
    world.step(5)
    assert (len(world), [joint.name for joint in world.joints()]) == (2, ["rod"])
    world.step(5)
    assert (turns, world.joints()) == ([0, 4, 5], [])


def test_portable_trigonometry():
    assert ft.direction_of(math.pi / 3) == approx((0.5, math.sqrt(3) / 2))
    assert ft.angle_of((-1, 1)) == approx(0.75 * math.pi)


@pytest.mark.parametrize("threads", [1, 2])
def test_an_exception_reaches_the_caller_with_its_traceback(threads):
    world = world_with(fail_at_tick_5, 600, threads=threads)
    with pytest.raises(KeyError, match="fuel") as raised:
        world.step(9)
    assert raised.traceback[-1].name == "fail_at_tick_5"
    assert raised.value.__notes__[0].startswith('in behaviour "it" of entity ')
    assert world.tick == 0


def test_an_exception_only_ends_a_timelines_future():
    timeline = ft.Timeline(world_with(fail_at_tick_5))
    assert (timeline.last_tick, repr(timeline.failure)) == (5, "KeyError('fuel')")
    for _ in range(5):
        timeline.advance()
    with pytest.raises(KeyError):
        timeline.advance()

    timeline.submit(ft.Destroy(1))
    assert timeline.failure is None


def test_an_exit_or_an_interrupt_ends_the_call_at_once():
    def interrupt(context):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ft.Timeline(world_with(interrupt))


def test_a_bad_state_fails_the_step():
    with pytest.raises(TypeError, match=r"state\[1\]"):
        world_with(lambda context: context.state.append("x")).step()
    with pytest.raises(ValueError, match="not inf"):
        world_with(lambda context: context.state.append(math.inf)).step()


@pytest.mark.parametrize("call", [ft.World.step, len, ft.Timeline])
def test_a_behaviour_cannot_use_its_own_world(call):
    world = world_with(lambda context: call(world), 600, threads=2)
    with pytest.raises(ValueError, match="cannot use a world"):
        world.step()


def test_a_context_works_only_in_its_turn_and_on_its_thread():
    kept = []
    world_with(kept.append).step()
    with pytest.raises(ValueError, match="only during its turn"):
        kept[0].destroy()

    with ThreadPoolExecutor() as threads, pytest.raises(ValueError, match="on its thread"):
        world_with(lambda context: threads.submit(context.destroy).result()).step()


class Game:
    def __init__(self):
        self.world = world_with(self.drive)

    def drive(self, context):
        cart(context)


def test_a_cycle_through_a_behaviour_is_pickled_and_collected():
    game = pickle.loads(pickle.dumps(Game()))
    assert game.world.options.behaviors["it"].__self__ is game

    watch, branch = weakref.ref(game), ft.Timeline(game.world, future_ticks=1).what_if([])
    del game
    gc.collect()
    assert branch.state(1, ticks=60).position == approx((3, 0))
    del branch
    gc.collect()
    assert watch() is None


class Racer(ft.World):
    def __init__(self):
        super().__init__(behaviors={"drive": self.drive})
        self.spawn(DISC, behaviors=[ft.Custom("drive")])
        self.speed = [1]

    def drive(self, context):
        context.set_velocity((self.speed[0], 0))


class Rally:
    def __init__(self, ticks):
        self.speed = 2
        self.timeline = ft.Timeline(world_with(self.drive), future_ticks=5)
        self.timeline.laps = [3]
        for _ in range(ticks):
            self.timeline.advance()

    def drive(self, context):
        context.set_velocity((self.speed, 0))


def through_pickle(original):
    return pickle.loads(pickle.dumps(original))


def test_a_copy_shares_a_subclasss_attributes():
    racer, timeline = Racer(), Rally(0).timeline
    assert copy.copy(racer).speed is racer.speed
    assert copy.copy(timeline).laps is timeline.laps


@pytest.mark.parametrize("duplicate", [copy.deepcopy, through_pickle])
def test_a_deep_duplicate_has_attributes_and_behaviours_of_its_own(duplicate):
    racer = Racer()
    twin = duplicate(racer)
    twin.speed[0] = 5
    assert [each.state(1, ticks=1).velocity.x for each in (racer, twin)] == [1, 5]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, through_pickle])
@pytest.mark.parametrize("ticks", [0, 3])
def test_a_timeline_is_duplicated_with_the_owner_of_its_behaviour(duplicate, ticks):
    rally = Rally(ticks)
    twin = duplicate(rally)
    rally.speed = None
    assert (twin.timeline.failure, twin.timeline.last_tick) == (None, ticks + 5)
    assert twin.timeline.state(1, ticks=60 - ticks).position == approx((2, 0))
    rally.timeline.laps.clear()
    assert twin.timeline.laps == [3]


def test_a_function_whose_body_would_never_run_is_refused():
    def generator(context):
        yield

    async def coroutine(context):
        pass

    async def stream(context):
        yield

    class Script:
        __call__ = generator

    for behavior in (generator, coroutine, stream, Script()):
        with pytest.raises(ft.WrongTypeError, match=r"^behaviors\.it: cannot be a generator"):
            world_with(behavior)
