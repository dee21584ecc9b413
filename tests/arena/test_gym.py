from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from hairspring.agent.background import agent_in_background
from hairspring.agent.policy import Policy
from hairspring.arena.gym import SimulatorEnv, action_of, strategy_of
from hairspring.game.clock import OBSERVATION_FRAMES
from hairspring.game.errors import BadInputError
from hairspring.game.observation import FIELDS
from hairspring.game.strategy import PARAMETERS, Strategy, random_strategy

DEFAULT = action_of(Strategy())
HELPLESS = -np.ones(len(PARAMETERS), np.float32)


def episode(env, seed, action=DEFAULT):
    """What each step returned."""
    env.reset(seed=seed)
    steps = [env.step(action)]
    while not any(steps[-1][2:4]):
        steps.append(env.step(action))
    return steps


def digest(env, seed, action=DEFAULT):
    return episode(env, seed, action)[-1][-1]["digest"]


@pytest.mark.filterwarnings("error::UserWarning")
def test_gymnasiums_checker_passes_without_a_warning():
    check_env(gymnasium.make("hairspring.arena.gym:Hairspring-v0", opponent="random").unwrapped)


def test_actions_reach_every_strategy_and_no_other():
    for seed in range(50):
        strategy = random_strategy(np.random.default_rng(seed))
        assert strategy_of(action_of(strategy)) == strategy
    assert list(strategy_of(HELPLESS).values()) == [each.low for each in PARAMETERS.values()]
    assert list(strategy_of(-9 * HELPLESS).values()) == [each.high for each in PARAMETERS.values()]


@pytest.mark.parametrize("action", [DEFAULT[1:], DEFAULT * np.nan, [DEFAULT]])
def test_a_bad_action_is_refused(action):
    with pytest.raises(BadInputError, match="27 numbers"):
        strategy_of(action)


@pytest.mark.parametrize("option", [{"observations_per_step": 0}, {"time_limit_seconds": -1}])
def test_a_bad_option_is_refused(option):
    with pytest.raises(BadInputError, match=next(iter(option))):
        SimulatorEnv(**option)


def test_the_seed_and_the_actions_fix_the_match_whatever_the_step():
    env = SimulatorEnv("random", time_limit_seconds=300)
    strides = SimulatorEnv("random", time_limit_seconds=300, observations_per_step=7)
    assert digest(env, 1) == digest(env, 1) == digest(strides, 1)
    assert digest(env, 1) not in {digest(env, 2), digest(env, 1, HELPLESS)}
    assert episode(strides, 1)[0][0][FIELDS.index("frame")] == 7 * OBSERVATION_FRAMES
    assert {env.reset(seed=seed)[1]["team"] for seed in range(8)} == {0, 1}


def test_the_time_limit_truncates_and_a_reset_is_then_needed():
    env = SimulatorEnv(time_limit_seconds=60)
    _, reward, terminated, truncated, info = episode(env, 1)[-1]
    assert (reward, terminated, truncated, info["outcome"]) == (0, False, True, "draw")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(DEFAULT)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_kill_terminates_with_the_reward_that_the_opponent_lost(seed, diarist):
    env = SimulatorEnv(observations_per_step=20)
    env._opponent = replace(env._opponent, control=diarist)
    *earlier, (_, reward, terminated, truncated, _) = episode(env, seed)
    assert (terminated, truncated) == (True, False)
    assert reward == {"won": -1, "lost": 1}[diarist.diaries[0][-1].outcome]
    assert not any(step[1] for step in earlier)


@pytest.mark.parametrize("seed", [0, 1])
def test_it_sees_only_its_own_side(seed):
    env = SimulatorEnv("default,max_scouts=10", time_limit_seconds=300)
    steps = episode(env, seed, action_of(Strategy(max_scouts=0)))
    seen = dict(zip(FIELDS, np.transpose([step[0] for step in steps]), strict=True))
    assert seen["own_factory"].any()
    assert not seen["own_scout"].any()
    assert not seen["seen_units"][:15].any()
    assert not any(step[-1] for step in steps[:-1])


def test_the_opponent_may_be_an_agent_behind_sockets(address):
    with agent_in_background(Policy, address):
        served = digest(SimulatorEnv(str(address), time_limit_seconds=120), 1)
    assert served == digest(SimulatorEnv(time_limit_seconds=120), 1)


def test_an_opponent_that_learns_gathers_first(home):
    (home / "settings.toml").write_text("[gathering]\ngames_per_map = 2\n")
    learned, default = (SimulatorEnv(name, time_limit_seconds=200) for name in ("cbr", "default"))
    assert digest(learned, 1) != digest(default, 1)
