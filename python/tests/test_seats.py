"""Tests the ways of taking several seats, or a seat in one of Pillbox's own commands."""

import json
import subprocess
import sys
from pathlib import Path

import learn
import numpy as np
import pytest
import tomllib
from pettingzoo.test import parallel_api_test, parallel_seed_test

import pillbox_gym

ROOT = Path(__file__).parents[2]


def sim(*arguments):
    command = [pillbox_gym.find_program(), "sim", *arguments, "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


@pytest.mark.parametrize("actions", ["placements", "buttons"])
@pytest.mark.parametrize("players", [["human", "human"], ["human", "easy", "human"]], ids=str)
def test_the_parallel_env_passes_pettingzoos_tests(players, actions):
    def make():
        return pillbox_gym.parallel_env(players=players, actions=actions, options={"rounds": 1})

    parallel_api_test(make(), num_cycles=1000)
    parallel_seed_test(make)


def test_each_agent_gets_its_own_result():
    env = pillbox_gym.parallel_env(options={"rounds": 1}, render_mode="rgb_array")
    observations, infos = env.reset(seed=1)
    while env.agents:
        assert sum(info["due"] for info in infos.values()) == 1
        # Seat 1 piles its capsules under the neck, and seat 2 takes its time.
        lowest = np.flatnonzero(observations["seat_2"]["action_mask"])[-1]
        actions = {"seat_1": observations["seat_1"]["action_mask"].argmax(), "seat_2": lowest}
        observations, rewards, terminated, _, infos = env.step(actions)
    assert rewards == {"seat_1": -1, "seat_2": 1} and all(terminated.values())
    assert env.render().shape == (17 * 16, 2 * 8 * 16, 3)
    env.close()


@pytest.mark.parametrize(
    ("actions", "policy"),
    [
        ("placements", "lambda seen: seen['action_mask'].nonzero()[0][3 * seen['capsule'][0, 3, 0]]"),
        ("buttons", "lambda seen: [seen['position'][1] == 2, 0, 1, 0, 0, 0, 0]"),
    ],
)
def test_a_served_policy_plays_the_game_that_it_plays_in_the_env(tmp_path, actions, policy):
    script = tmp_path / "player.py"
    script.write_text(f"import pillbox_gym\npillbox_gym.serve(lambda it: print('hm') or ({policy})(it), {actions!r})")
    result = sim("default", "--player", f'exec:"{sys.executable}" "{script}"', "--seeds", "5")
    with pillbox_gym.PillboxEnv(actions=actions) as env:
        observation, info = env.reset(seed=5)
        while info["status"] == "playing":
            observation, *_, info = env.step(eval(policy)(observation))
    assert (result["frames"], result["players"][0]["viruses"]) == (info["frame"], info["viruses"])


def test_the_example_learns_to_beat_easy_and_plays_it_in_the_arena(tmp_path):
    run = subprocess.run([sys.executable, learn.__file__], cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True)
    wins = next(line for line in run.stdout.splitlines() if line.startswith("  learn")).split()[2]
    assert int(wins.rstrip(",")) > 10, run.stdout


def test_the_wheel_and_the_package_describe_one_project():
    wheel, package = (tomllib.loads((ROOT / file).read_text()) for file in ("pyproject.toml", "python/pyproject.toml"))
    del package["project"]["optional-dependencies"]
    assert wheel["project"] == package["project"]
