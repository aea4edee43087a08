"""The interpreter's lock, Ctrl+C, and the interpreter's exit."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import foretick as ft

# Each call that takes `forever` would run for hours.
ENDLESS = """
    import os, signal, threading, time
    import foretick as ft

    world = ft.World(bounds=ft.Bounds((0, 0), (90, 90)), limits=ft.Limits(max_horizon=10**12))
    places = [(2 * x + 1, 2 * y + 1) for x in range(40) for y in range(40)]
    world.spawn_many(ft.Entity(ft.Circle(0.5), velocity=(3, 1), restitution=1), position=places)
    forever = 10**11

    def press_soon():
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
"""


@pytest.mark.parametrize(
    "call",
    [
        "world.step(forever, events=False)",
        "world.predict(1, ticks=forever, events=False)",
        "ft.Timeline(world, future_ticks=1).what_if([]).hash_at(ticks=forever)",
        "world.roll_out([[]], ticks=forever, progress=lambda *_: None)",
        # The caller's thread soon has nothing to do but wait for a worker.
        "world.roll_out([ft.Destroy(1), []], ticks=forever, until=[ft.EventPattern('destroy')])",
    ],
)
def test_ctrl_c_ends_a_long_call_while_other_threads_run(python, call):
    printed = python(f"""{ENDLESS}
    try:
        press_soon()
        {call}
    except KeyboardInterrupt:
        world.step()
        print("interrupted, and went on to tick", world.tick)
    """)
    assert printed == "interrupted, and went on to tick 1\n"


def test_a_handler_that_does_not_raise_lets_the_call_finish(python):
    printed = python("""
    import os, signal
    import foretick as ft

    def press_once(context):
        if context.tick == 3 and not heard:
            os.kill(os.getpid(), signal.SIGINT)

    heard = []
    signal.signal(signal.SIGINT, lambda *_: heard.append("heard"))
    world = ft.World(behaviors={"press": press_once})
    world.spawn(ft.Circle(1), behaviors=[ft.Custom("press")])
    world.step(9)
    print(*heard, world.tick)
    """)
    assert printed == "heard 9\n"


@pytest.mark.parametrize(
    "work",
    [
        "world.step(forever, events=False)",
        "world.entity(1)",
        "world.step()",
    ],
)
def test_python_ends_cleanly_while_daemon_threads_are_in_the_engine(python, work):
    printed = python(f"""{ENDLESS}
    world.set_options(behaviors={{"look": lambda context: context.nearest((0, 0))}})
    world.schedule(ft.SetBehaviors(id, [ft.Custom("look")]) for id in world)

    def toil():
        while True:
            {work}

    for _ in range(2):
        threading.Thread(target=toil, daemon=True).start()
    time.sleep(0.3)
    print("done")
    """)
    assert printed == "done\n"


def test_threads_that_share_a_world_take_turns(pool):
    expected = pool.hash_at(ticks=400)
    start = threading.Barrier(4)

    def play(_):
        start.wait()
        for _ in range(100):
            pool.step()
            pool.predict_all(ticks=2)
            pool.copy().states()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(play, range(4)))
    assert pool.hash == expected


def test_a_call_waits_for_a_step_whose_behaviour_needs_the_interpreter():
    entered, released = threading.Event(), threading.Event()
    world = ft.World(behaviors={"wait": lambda context: (entered.set(), released.wait())})
    world.spawn(ft.Circle(1), behaviors=[ft.Custom("wait")])

    with ThreadPoolExecutor(2) as threads:
        threads.submit(world.step)
        entered.wait()
        tick = threads.submit(lambda: world.tick)
        released.set()
    assert tick.result() == 1


def test_a_forked_child_steps_and_ends_while_its_parent_is_in_the_engine(python):
    printed = python(f"""{ENDLESS}
    import sys, warnings
    warnings.simplefilter("ignore", DeprecationWarning)  # Of forking with threads.

    expected = world.hash_at(ticks=5)
    inside = threading.Event()
    busy = ft.World(behaviors={{"tell": lambda context: inside.set()}})
    busy.spawn(ft.Circle(1), behaviors=[ft.Custom("tell")])
    threading.Thread(target=busy.step, args=(forever,), daemon=True).start()
    inside.wait()

    if os.fork() == 0:
        world.step(5)
        sys.exit(0 if world.hash == expected else 1)
    print(os.wait()[1])
    """)
    assert printed == "0\n"


def test_ctrl_c_ends_a_behaviour_that_loops_in_a_rollout(python):
    printed = python(f"""{ENDLESS}
    def loop(context):
        while True:
            pass

    world.set_options(behaviors={{"loop": loop}})
    try:
        press_soon()
        world.roll_out([ft.SetBehaviors(1, [ft.Custom("loop")])] * 8, ticks=2)
    except KeyboardInterrupt:
        print("interrupted")
    """)
    assert printed == "interrupted\n"


def test_ctrl_c_ends_a_batch_of_queries_before_its_last_row(python):
    printed = python(f"""{ENDLESS}
    import ctypes, functools

    # Neither runs any Python, which would itself act on the signal.
    class Press:
        __index__ = staticmethod(functools.partial(ctypes.CDLL(None)["raise"], signal.SIGINT))

    class Last:
        unread = [0]
        __index__ = unread.pop

    try:
        world.space().overlapping_each(ft.Circle(1), (0, 0), [Press(), *[0] * 4096, Last()])
    except KeyboardInterrupt:
        print("interrupted, with", len(Last.unread), "unread")
    """)
    assert printed == "interrupted, with 1 unread\n"
