import os
import signal
import threading
import time
from pathlib import Path

import distributed
import numpy as np
import pytest
from pytest import approx  # noqa: PT013

import foretick as ft

SHOTS = [ft.SetVelocity(16, (6, 0.02 * aim)) for aim in range(-20, 28)]
FOREVER = 10**12
POTS = ft.EventPattern("destroy")
ASKED = {"ms": 30_000, "until_rest": True, "ids": [1, 16], "events": [POTS], "hashes": True}


def columns(outcomes):
    events = outcomes.events
    arrays = [outcomes.ended_by, outcomes.time_ms, outcomes.states, outcomes.hashes, events.items]
    return [(each.shape, each.dtype, each.tobytes()) for each in arrays], events.starts.tolist()


def test_an_outcome_is_what_copying_and_stepping_gives(pool):
    outcomes = pool.roll_out(SHOTS, **ASKED)
    assert outcomes.states.shape == (len(SHOTS), 2)
    assert set(outcomes.ended_by) == {"rest"}
    assert outcomes.events.counts.max() > 0

    for shot, outcome in zip(SHOTS, outcomes, strict=True):
        table = pool.copy()
        table.schedule(shot)
        events = table.step(round(outcome.time_ms * 60 / 1000))
        assert outcome.hash == table.hash
        assert outcome.events.a.tolist() == events[events.type == "destroy"].a.tolist()
        assert outcome.states.id.tolist() == [id if id in table else 0 for id in (1, 16)]


def test_a_rollout_ends_at_an_event_and_keeps_what_is_asked(discs):
    hit, missed = discs.roll_out(
        [[], ft.SetVelocity(1, (0, 4))],
        ms=1000,
        until=[ft.EventPattern("begin", entity=1, other=2)],
        forecast=ft.Include(path=True),
        worlds=True,
    )
    assert (hit.ended_by, hit.world.tick, missed.ended_by) == ("event", 31, "horizon")
    assert missed.forecast.entities[0].path.position[-1] == approx((0, 4))
    assert len(discs.roll_out([], ms=1, ids=[1], progress=True)) == 0


def test_a_score_is_kept_in_place_of_the_rest(pool):
    scored = pool.roll_out(SHOTS, **ASKED, score=lambda outcome: len(outcome.events))
    assert scored.scores.tolist() == pool.roll_out(SHOTS, **ASKED).events.counts.tolist()
    assert scored.states.size == len(scored.events.items) == 0


def test_a_rollout_takes_one_value_or_true_for_all(discs):
    [one] = discs.roll_out([[]], ms=1000, until=ft.EventPattern("begin"), ids=2, events=True)
    assert (one.ended_by, one.states.id.tolist()) == ("event", [2])
    assert one.events.type.tolist() == ["begin", "end"]
    [every] = discs.roll_out([[]], ms=1000, until=True, ids=True, events=ft.EventPattern("end"))
    assert (every.ended_by, every.states.id.tolist(), len(every.events)) == ("event", [1, 2], 1)


def test_what_an_outcome_was_not_asked_for_is_none(discs):
    [bare] = discs.roll_out([[]], ms=1000, forecast=ft.Include(), progress=lambda *_: None)
    assert bare.events is bare.states is bare.score is bare.forecast.entities[0].path is None
    assert discs.roll_out([[]], ms=1000, score=lambda outcome: outcome.time_ms)[0].score == 1000
    with pytest.raises(TypeError, match="NoneType"):
        discs.roll_out([[]], ms=1000, score=lambda outcome: len(outcome.events))


def test_progress_changes_no_result(pool):
    told = []
    watched = pool.roll_out(SHOTS, **ASKED, progress=lambda *news: told.append(news))
    assert columns(watched) == columns(pool.roll_out(SHOTS, **ASKED))
    assert (told[0], told[-1], len(told) > 5) == ((0, 48), (48, 48), True)


def test_every_plan_starts_from_the_world_as_it_was_at_the_call(pool):
    expected = pool.hash_at(ticks=3)
    outcomes = pool.roll_out([[]] * 10, ticks=3, hashes=True, progress=lambda *_: pool.step())
    assert set(outcomes.hashes) == {expected}


def test_a_cluster_gives_the_same_results_and_shows_progress(pool, client, capsys):
    far = pool.roll_out(SHOTS, **ASKED, worlds=True, client=client)
    assert columns(far) == columns(pool.roll_out(SHOTS, **ASKED))
    assert [world.hash for world in far.worlds] == far.hashes.tolist()
    assert "\rRolled out 48 of 48 plans\n" in capsys.readouterr().err


@pytest.mark.parametrize("is_branch", [False, True])
def test_a_cluster_takes_plans_for_the_past(pool, client, is_branch):
    timeline = ft.Timeline(pool)
    timeline.lock = threading.Lock()  # No worker needs it, and it cannot be pickled.
    timeline.advance()
    view = timeline.what_if(ft.Command(ft.Destroy(1), tick=0)) if is_branch else timeline
    late = [ft.Command(shot, tick=0) for shot in SHOTS[:4]]
    far = view.roll_out(late, **ASKED, client=client, progress=False)
    assert columns(far) == columns(view.roll_out(late, **ASKED))


def test_a_cluster_names_the_first_plan_that_is_refused(pool, client):
    plans = [*SHOTS[:30], ft.SetAngle(1, np.nan), *SHOTS[:15], ft.SetAngle(1, np.nan)]
    with pytest.raises(ft.InvalidArgumentError, match=r"^plans\[30\]\.commands\[0\]"):
        pool.roll_out(plans, ticks=5, client=client, progress=False)


def test_each_worker_gets_the_world_once(pool, client, tmp_path):
    class Witness:
        def __init__(self, log):
            self.log = log

        def __call__(self, context):
            pass

        def __setstate__(self, state):
            vars(self).update(state)
            with self.log.open("a") as log:
                print(os.getpid(), file=log)

    def player(_):
        """Waits for the other worker, so that neither can play everything."""
        (tmp_path / f"{os.getpid()}.player").touch()
        while len(list(tmp_path.glob("*.player"))) < 2 and time.time() < deadline:
            time.sleep(0.01)
        return os.getpid()

    deadline = time.time() + 120
    pool.set_options(behaviors={"witness": Witness(tmp_path / "arrivals")})
    players = pool.roll_out(SHOTS * 4, **ASKED, client=client, score=player).scores
    arrivals = [int(pid) for pid in (tmp_path / "arrivals").read_text().split()]
    assert [arrivals.count(player) for player in set(players)] == [1, 1]


def test_a_cluster_without_workers_gets_batches_for_many(pool, start_cluster):
    def grow(done, _):
        told.append(done)
        cluster.scale(1)

    told = []
    with start_cluster(0) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        pool.roll_out(SHOTS, ticks=1, client=client, progress=grow)
    assert told == list(range(len(SHOTS) + 1))


def test_results_are_the_same_when_a_worker_is_killed(pool, client, tmp_path):
    def die_once(outcome):
        try:
            Path(tmp_path / "killed").touch(exist_ok=False)
        except FileExistsError:
            return len(outcome.events)
        os.kill(os.getpid(), signal.SIGKILL)

    far = pool.roll_out(SHOTS, **ASKED, score=die_once, client=client, progress=False)
    near = pool.roll_out(SHOTS, **ASKED)
    assert (tmp_path / "killed").exists()
    assert far.hashes.tolist() == near.hashes.tolist()
    assert far.scores.tolist() == near.events.counts.tolist()


@pytest.fixture
def endless():
    """A world that never rests. To play `FOREVER` in it would take days."""
    world = ft.World(bounds=ft.Bounds((0, 0), (9, 9)), limits=ft.Limits(max_horizon=FOREVER))
    ball = ft.Entity(ft.Circle(0.5), velocity=(30, 11), restitution=1, friction=0)
    world.spawn_many(ball, position=[(2, 2), (6, 6)])
    return world


def interrupt_when_playing(client):
    """A `progress` that presses Ctrl+C once a worker is busy with a batch."""

    def playing(dask_worker):
        return any("play_batch" in task.key for task in dask_worker.state.executing)

    def progress(*_):
        while not any(client.run(playing).values()):
            time.sleep(0.01)
        raise KeyboardInterrupt

    return progress


def assert_idle(client):
    for worker in client.nthreads():
        assert client.submit(abs, -1, workers=worker, pure=False).result(timeout=120) == 1


@pytest.mark.parametrize("kind", [ft.World.copy, ft.Timeline])
def test_ctrl_c_ends_the_batches_that_workers_are_playing(endless, client, kind):
    with pytest.raises(KeyboardInterrupt):
        kind(endless).roll_out(
            [[]] * 8, ticks=FOREVER, client=client, progress=interrupt_when_playing(client)
        )
    assert_idle(client)


def test_ctrl_c_ends_the_scoring_of_a_batch(discs, client, tmp_path):
    def slow_score(_):
        (tmp_path / f"{os.getpid()}").touch()
        time.sleep(0.1)
        return 0

    def interrupt(*_):
        while not any(tmp_path.iterdir()):
            time.sleep(0.01)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        discs.roll_out([[]] * 20_000, ticks=1, score=slow_score, client=client, progress=interrupt)
    assert_idle(client)
