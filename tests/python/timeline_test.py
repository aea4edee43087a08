import copy
import pickle

import pytest

import foretick as ft

NUDGE = ft.Command(ft.SetVelocity(16, (7, 0.1)), tick=3, source=1, sequence=1)


def advanced(world, ticks, **window):
    timeline = ft.Timeline(world, **window)
    for _ in range(ticks):
        timeline.advance()
    return timeline


def test_a_late_command_gives_what_one_on_time_does(pool):
    timeline = advanced(pool, 12, past_ticks=10, future_ms=500)
    assert (timeline.first_tick, timeline.tick, timeline.last_tick) == (2, 12, 42)

    changes = timeline.submit(NUDGE)
    assert (changes.receipts, 16 in changes.entities) == ([ft.Receipt(1, 1, 3)], True)
    assert len(changes.added) > 0 < len(changes.withdrawn)
    assert timeline.commands(0, 9) == [timeline.command(1, 1)] == [NUDGE]

    pool.schedule(NUDGE)
    assert timeline.hash_at(ticks=-2) == pool.hash_at(ticks=10)
    assert timeline.states(ticks=6.5).tobytes() == pool.states(ticks=18.5).tobytes()
    with pytest.raises(ft.TooLateError):
        timeline.submit(ft.Command(ft.Wake(1), tick=1))


def test_events_become_final_as_they_leave_the_past(discs):
    timeline = advanced(discs, 30, past_ticks=2)
    assert timeline.advance().final.tolist() == [False, False]
    timeline.advance()
    timeline.advance()
    assert timeline.final_events.final.tolist() == [True, True]
    assert timeline.memory_bytes > 0


def test_a_branch_changes_nothing_until_it_is_adopted(discs):
    timeline = ft.Timeline(discs)
    missed, same = timeline.what_if_each([ft.SetVelocity(1, (0, 4)), []])
    assert (missed.changes.entities, same.changes.entities) == ([1, 2], [])
    assert missed.next_hit(1, ms=900) is None is not timeline.next_hit(1, ms=900)

    twin = copy.copy(timeline)
    timeline.adopt(missed)
    assert timeline.next_hit(1, ms=900) is None is not twin.next_hit(1, ms=900)
    with pytest.raises(TypeError, match="must be a Branch"):
        timeline.adopt(twin)
    with pytest.raises(TypeError, match=r"its world\(\) can"):
        pickle.dumps(timeline.what_if([]))


def test_a_pickled_timeline_still_takes_late_commands(pool):
    timeline = advanced(pool, 12, past_ticks=10, future_ticks=5)
    timeline.submit(ft.Command(ft.Destroy(2), tick=8, source=1, sequence=1))
    twin = pickle.loads(pickle.dumps(timeline))
    assert (twin.first_tick, twin.tick, twin.last_tick) == (2, 12, 17)

    for each in (timeline, twin):
        each.submit(ft.Command(ft.Withdraw(), tick=8, source=1, sequence=1, revision=1))
    assert twin.hash == timeline.hash == pool.hash_at(ticks=12)


def test_a_timeline_tells_of_its_progress_and_growth(discs):
    ticks, sizes = [], []
    timeline = ft.Timeline(discs, future_ticks=3, progress=ticks.append, growth_check=sizes.append)
    assert (ticks, len(sizes)) == ([1, 2, 3], 3)

    timeline.set_growth_check(lambda size: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        timeline.advance()
    assert timeline.tick == 0


def test_a_stop_check_cancels_a_call(discs):
    timeline = ft.Timeline(discs)
    for each, call in ((discs, ft.World.step), (timeline, ft.Timeline.advance)):
        each.set_stop_check(lambda: True)
        with pytest.raises(ft.CancelledError):
            call(each.copy())
        each.set_stop_check(None)
        call(each)
        assert each.tick == 1


def test_a_time_that_rounding_left_just_below_zero_is_the_present():
    world = ft.World()
    ball = world.spawn(ft.Circle(1), velocity=(60, 0))
    timeline = ft.Timeline(world)
    timeline.advance()

    assert timeline.state(ball, ticks=0.3 - 0.1 - 0.2).position.x == pytest.approx(1)
