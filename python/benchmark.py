"""Measures placements a second, with observations and masks, for a random player: `python benchmark.py`.

The rate of a vector is for each second of CPU time, in Python and in the program together. If EnvPool is installed, its
falling-block game is measured in the same way. Unix only.
"""

import importlib.util
import os
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

import pillbox_gym

SECONDS = 5
GAMES = 64
RANDOM = np.random.default_rng(1)


def any_legal(masks: Any) -> Any:
    """Picks a legal action for each row."""
    counts = masks.sum(1)
    picks = np.cumsum(counts) - counts + (RANDOM.random(len(masks)) * counts).astype(int)
    return np.flatnonzero(masks.view(np.bool_))[picks] % masks.shape[1]


def one_game() -> int:
    steps = 0
    with pillbox_gym.PillboxEnv() as env:
        observation, _ = env.reset(seed=1)
        end = time.monotonic() + SECONDS
        while time.monotonic() < end:
            legal = observation["action_mask"].nonzero()[0]
            observation, _, terminated, _, _ = env.step(legal[int(RANDOM.random() * len(legal))])
            steps += 1
            if terminated:
                observation, _ = env.reset()
    return steps


def vector() -> int:
    """A step that only restarts a game is not counted."""
    games = gymnasium.make_vec("Pillbox-v0", GAMES)
    observation, _ = games.reset(seed=1)
    steps = 0
    end = time.monotonic() + SECONDS
    while time.monotonic() < end:
        observation, _, terminated, _, _ = games.step(any_legal(observation["action_mask"]))
        steps += GAMES - int(terminated.sum())
    games.close()
    return steps


def envpool_tetris() -> int:
    """Its action is a rotation and a column."""
    games = importlib.import_module("envpool").make_gymnasium("Tetris-v0", num_envs=GAMES)
    observation, _ = games.reset()
    steps = 0
    end = time.monotonic() + SECONDS
    while time.monotonic() < end:
        masks = observation["action_mask"].reshape(GAMES, -1)
        numbers = any_legal(masks | ~masks.any(1, keepdims=True))
        observation, _, terminated, _, _ = games.step(np.stack(np.divmod(numbers, 10), 1).astype(np.int32))
        steps += GAMES - int(terminated.sum())
    return steps


def report(name: str, play: Callable[[], int]) -> None:
    before = sum(os.times()[:4])
    steps = play()
    print(f"{name}: {steps / SECONDS:,.0f} a second, and {steps / (sum(os.times()[:4]) - before):,.0f} for each core")


if __name__ == "__main__":
    report("One environment", one_game)
    report(f"A vector of {GAMES}", vector)
    if importlib.util.find_spec("envpool"):
        report("EnvPool's Tetris-v0", envpool_tetris)
