"""Learns from nothing where capsules go, by the cross-entropy method: `python learn.py [GENERATIONS]`."""

import sys

import numpy as np
from numpy.typing import NDArray

from pillbox_gym import PillboxEnv
from pillbox_gym.pipe import Json

Weights = NDArray[np.float64]

FEATURES = 8
CANDIDATES, KEPT, GAMES = 20, 5, 2
MOST_CAPSULES = 60
UNSEEN_SEEDS = range(1, 41)


def features(columns: list[list[str]], placement: Json) -> list[float]:
    """Sums over the two halves, of what each comes to lie on."""
    sums, upright = [0.0] * FEATURES, placement["dir"] == "v"
    for half, color in enumerate(placement["colors"]):
        x = placement["x"] - 1 + (half and not upright)
        below = [cell for cell in columns[x][placement["y"] :] if cell != ".."]
        below = [placement["colors"][0] + "o"] * (half and upright) + below
        run = next((depth for depth, cell in enumerate(below) if cell[0] != color), len(below))
        on_virus, over_virus = (any(cell[1] == "*" for cell in cells) for cells in (below[:run], below))
        clashes = bool(below) and run == 0
        counts = [run > 0, run >= 3, on_virus, on_virus * run / 2, clashes, clashes and over_virus, upright]
        sums = [total + count for total, count in zip(sums, [*counts, placement["y"] / 8], strict=True)]
    return sums


def viruses_cleared(env: PillboxEnv, weights: Weights, seed: int) -> int:
    _, first = _, info = env.reset(seed=seed)
    for _ in range(MOST_CAPSULES):
        columns = [list(column) for column in zip(*map(str.split, env.reply["state"]["bottle"]), strict=True)]
        merits = np.array([features(columns, placement) for placement in env.placements.values()]) @ weights
        _, _, terminated, _, info = env.step(list(env.placements)[merits.argmax()])
        if terminated:
            break
    return int(first["viruses"] - info["viruses"])


def learn(env: PillboxEnv, generations: int) -> tuple[float, float]:
    """Gives the mean viruses cleared on seeds that it does not train on: by its first guesses, and at the end."""
    random, mean, spread = np.random.default_rng(1), np.zeros(FEATURES), np.ones(FEATURES)
    before = np.mean([viruses_cleared(env, random.normal(mean, spread), seed) for seed in UNSEEN_SEEDS])
    for generation in range(1, generations + 1):
        candidates = random.normal(mean, spread, (CANDIDATES, FEATURES))
        seeds = range(1000 * generation, 1000 * generation + GAMES)
        merits = [np.mean([viruses_cleared(env, weights, seed) for seed in seeds]) for weights in candidates]
        best = candidates[np.argsort(merits)[-KEPT:]]
        mean, spread = best.mean(0), best.std(0) + 0.5 / generation
        print(f"generation {generation}: {np.mean(merits):.1f} viruses")
    return float(before), float(np.mean([viruses_cleared(env, mean, seed) for seed in UNSEEN_SEEDS]))


if __name__ == "__main__":
    game = PillboxEnv("default", {"level": 5, "levels": 1})
    before, after = learn(game, int(sys.argv[1]) if len(sys.argv) > 1 else 12)
    game.close()
    print(f"Of 24 viruses, in {MOST_CAPSULES} capsules: {before:.1f} before, and {after:.1f} after.")
