import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from foretick import SetPosition, pool

pytestmark = pytest.mark.filterwarnings("error")


def test_it_passes_gymnasiums_checker():
    check_env(gymnasium.make("foretick/Pool-v0").unwrapped)


def endgame(ball):
    """A table with one ball left, and the cue ball on the diagonal of the pocket at (0, 0)."""
    env = pool.PoolEnv(max_shots=2)
    env.reset(seed=0)
    for other in range(2, pool.CUE_BALL):
        env.world.destroy(other)
    env.world.apply(SetPosition(1, ball))
    env.world.apply(SetPosition(pool.CUE_BALL, (0.5, 0.5)))
    return env


def test_potting_the_last_ball_wins():
    env = endgame((0.3, 0.3))
    balls, *rest, _ = env.step(np.float32([-0.08, -0.08]))
    assert rest == [1, True, False]
    assert balls[:, 2].tolist() == [0] * 15 + [1]


def test_potting_the_cue_ball_loses():
    env = endgame((2, 1))
    assert env.step(np.float32([-0.2, -0.2]))[1:4] == (-1, True, False)


def test_an_episode_is_cut_off():
    env = endgame((2, 1))
    assert [env.step(np.zeros(2))[1:4] for _ in range(2)] == [(0, False, False), (0, False, True)]
    with pytest.raises(ValueError, match="2 finite numbers"):
        env.step([np.nan, 0])


def test_the_vector_form_plays_as_gymnasiums_own_does():
    own, plain = (
        gymnasium.make_vec("foretick/Pool-v0", 5, mode, max_shots=4)
        for mode in ("vector_entry_point", "sync")
    )
    assert isinstance(own, pool.PoolVectorEnv)
    assert np.array_equal(own.reset(seed=3)[0], plain.reset(seed=3)[0])

    own.action_space.seed(1)
    rewards = set()
    for _ in range(30):
        actions = own.action_space.sample()
        results = own.step(actions)
        np.testing.assert_equal(results, plain.step(actions))
        assert results[0] in own.observation_space
        rewards.update(results[1])
    assert {-1, 0, 1} <= rewards
    own.close()


def test_a_reset_mask_racks_only_some_tables():
    results = []
    for mode in ("vector_entry_point", "sync"):
        tables = gymnasium.make_vec("foretick/Pool-v0", 3, mode, render_mode=None)
        tables.reset(seed=3)
        played = tables.step(np.full((3, 2), 0.1, np.float32))[0]
        balls, _ = tables.reset(options={"reset_mask": np.array([True, False, False])})
        assert (balls == played).all(axis=(1, 2)).tolist() == [False, True, True]
        results.append(balls)
        tables.close()
    assert np.array_equal(*results)


def test_too_few_seeds_rack_no_table():
    tables = pool.PoolVectorEnv(3)
    first = tables.envs[0].world
    with pytest.raises(ValueError, match=r"^seed: must be one, or 3"):
        tables.reset(seed=[1, 2])
    assert tables.envs[0].world is first
    tables.close()


def test_a_refused_vector_form_prints_nothing(python):
    printed = python("""
    from foretick.pool import PoolVectorEnv

    for wrong in ({"num_envs": 0}, {"render_mode": "human"}, {"shots": 1}):
        try:
            PoolVectorEnv(**wrong)
        except (TypeError, ValueError) as error:
            print(type(error).__name__)
    """)
    assert printed.split() == ["InvalidArgumentError", "InvalidArgumentError", "TypeError"]
