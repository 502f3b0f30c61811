"""Learns from scratch where to place capsules, until it beats `easy`. It then plays that bot in `pillbox arena`.

`python learn.py [GENERATIONS]` trains by the cross-entropy method, and writes the weights to `policy.npy`.
`python learn.py policy.npy` is the trained player: `pillbox play versus --player human --player "exec:..."`.
"""

import subprocess
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

import pillbox_gym

Array = NDArray[Any]
Observation = dict[str, Array]

FEATURES = 14
#: Each generation tries CANDIDATES sets of weights on GAMES games each, and fits the next to the best ELITES of them.
CANDIDATES = 32
ELITES = 6
GAMES = 4
MAX_CAPSULES = 150
#: Training stops once the policy wins this share of MATCHES rounds against `easy`.
TARGET = 0.8
MATCHES = 32
VIRUS = 1


def beneath(bottle: Array) -> Array:
    """For each cell of each game: the colour, length and viruses of the first stack below it, and all viruses below."""
    colors, shapes = bottle[:, 0].astype(int), bottle[:, 1]
    below = np.zeros((4, *colors.shape), int)
    for y in range(colors.shape[1] - 1, 0, -1):
        below[:, :, y - 1] = np.where(
            colors[:, y] > 0, with_cell(below[:, :, y], colors[:, y], shapes[:, y]), below[:, :, y]
        )
    return below


def with_cell(below: Array, color: Array, shape: Array | int) -> Array:
    """What `beneath` gives for the cell above one that has this colour and shape."""
    top, length, in_stack, in_column = below
    same = top == color
    virus = shape == VIRUS
    return np.stack(np.broadcast_arrays(color, length * same + 1, in_stack * same | virus, in_column | virus))


def value_of_half(weights: Array, colors: Array, below: Array, color: Array) -> Array:
    """What a half of this colour is worth in each cell of each game."""
    top, length, in_stack, in_column = below
    same = top == color
    clash = (top > 0) & ~same
    own = np.pad(colors == color, ((0, 0), (0, 0), (1, 1)))
    row = np.indices(colors.shape)[1]
    features = [same, same * (length == 2), same * (length > 2), same * in_stack, same * in_stack * (length > 2)]
    features += [same * in_column, clash, clash * in_column, clash * in_stack, clash * length / 2]
    features += [own[..., :-2] | own[..., 2:], row / 8, row < 4, in_column]
    return np.asarray(np.einsum("fgyx,gf->gyx", np.array(features, np.float32), weights))


def choose(weights: Array, observation: Observation) -> Array:
    """Returns the best legal action for each game. Each game has its own row of weights."""
    colors = observation["bottle"][:, 0]
    below = beneath(observation["bottle"])
    halves = [observation["capsule"][:, 0, 3, half, None, None] for half in (0, 1)]
    alone = [value_of_half(weights, colors, below, half) for half in halves]
    values = np.zeros((*colors.shape, 6))
    for turn, first, second in ((0, 0, 1), (2, 1, 0)):
        values[..., turn] = alone[first] + np.roll(alone[second], -1, 2)
        stacked = with_cell(below, halves[first], 0)
        values[..., turn + 1] = alone[first] + value_of_half(weights, np.roll(colors, 1, 1), stacked, halves[second])
    # The last action is to wait.
    flat = np.pad(values.reshape(len(values), -1), ((0, 0), (0, 1)))
    return np.asarray(np.where(observation["action_mask"], flat, -np.inf).argmax(1))


def play(games: pillbox_gym.PillboxVectorEnv, weights: Array, seeds: Array) -> tuple[Array, Array]:
    """Plays one game on each seed. Returns whether each was won, and a cost: its capsules, and its viruses left."""
    observation, _ = games.reset(seed=seeds.tolist())
    won = np.zeros(len(seeds), bool)
    ended = np.zeros(len(seeds), bool)
    cost = np.zeros(len(seeds))
    while not ended.all():
        observation, _, terminated, truncated, info = games.step(choose(weights, observation))
        ending = (terminated | truncated) & ~ended
        won |= ending & (info["status"] == "won")
        cost = np.where(ending & ~won, MAX_CAPSULES + 10 * info["viruses"], cost + ~ended)
        ended |= ending
    return won, cost


def learn(generations: int) -> tuple[Array, float]:
    """Returns the weights, and the share of rounds that they win against `easy`, on seeds that are not trained on."""
    solo = pillbox_gym.PillboxVectorEnv(
        CANDIDATES * GAMES, options={"level": 5, "levels": 1}, max_episode_steps=MAX_CAPSULES
    )
    versus = pillbox_gym.PillboxVectorEnv(MATCHES, mode="versus", options={"rounds": 1}, players=["human", "easy"])
    random = np.random.default_rng(1)
    mean = np.zeros(FEATURES)
    spread = np.ones(FEATURES)
    share = 0.0
    for generation in range(1, generations + 1):
        candidates = random.normal(mean, spread, (CANDIDATES, FEATURES))
        seeds = np.tile(1000 * generation + np.arange(GAMES), CANDIDATES)
        costs = play(solo, candidates.repeat(GAMES, 0), seeds)[1].reshape(CANDIDATES, GAMES).mean(1)
        best = candidates[np.argsort(costs)[:ELITES]]
        mean = best.mean(0)
        spread = best.std(0) + 0.5 / generation
        share = float(play(versus, np.tile(mean, (MATCHES, 1)), 500 + np.arange(MATCHES))[0].mean())
        print(f"generation {generation}: wins {share:.0%} against easy", flush=True)
        if share >= TARGET:
            break
    solo.close()
    versus.close()
    return mean, share


def serve(weights: Array) -> None:
    pillbox_gym.serve(lambda observation: choose(weights[None], {key: it[None] for key, it in observation.items()})[0])


if __name__ == "__main__":
    argument = sys.argv[1] if len(sys.argv) > 1 else "60"
    if argument.isdigit():
        np.save("policy.npy", learn(int(argument))[0])
        player = f'exec:"{sys.executable}" "{__file__}" policy.npy'
        subprocess.run([pillbox_gym.find_program(), "arena", player, "easy", "--seeds", "1..10"], check=True)
    else:
        serve(np.load(argument))
