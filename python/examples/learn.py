"""Learns from scratch where to place capsules, by the cross-entropy method: `python learn.py [GENERATIONS]`."""

import sys

import numpy as np
from numpy.typing import NDArray

from pillbox_gym import PillboxEnv
from pillbox_gym.pipe import Json

Weights = NDArray[np.float64]

FEATURES = 8
#: Each generation tries CANDIDATES sets of weights on GAMES games each, and fits the next to the best ELITES of them.
CANDIDATES = 20
ELITES = 5
GAMES = 2
MAX_CAPSULES = 60
UNSEEN_SEEDS = range(1, 41)


def features(columns: list[list[str]], placement: Json) -> list[float]:
    """Describes what each half of the capsule would land on, and sums each feature over the two halves."""
    sums = [0.0] * FEATURES
    upright = placement["dir"] == "v"
    for half, color in enumerate(placement["colors"]):
        x = placement["x"] - 1 + (0 if upright else half)
        below = [cell for cell in columns[x][placement["y"] :] if cell != ".."]
        if upright and half == 1:
            # The upper half lies on the lower half.
            below.insert(0, placement["colors"][0] + "o")
        # The number of cells of this half's colour that are directly below it.
        run = next((depth for depth, cell in enumerate(below) if cell[0] != color), len(below))
        on_virus = any(cell[1] == "*" for cell in below[:run])
        over_virus = any(cell[1] == "*" for cell in below)
        clashes = bool(below) and run == 0
        counts = [run > 0, run >= 3, on_virus, on_virus * run / 2, clashes, clashes and over_virus, upright]
        sums = [total + count for total, count in zip(sums, [*counts, placement["y"] / 8], strict=True)]
    return sums


def viruses_cleared(env: PillboxEnv, weights: Weights, seed: int) -> int:
    _, info = env.reset(seed=seed)
    viruses_at_start = info["viruses"]
    for _ in range(MAX_CAPSULES):
        columns = [list(column) for column in zip(*map(str.split, env.reply["state"]["bottle"]), strict=True)]
        scores = np.array([features(columns, placement) for placement in env.placements.values()]) @ weights
        _, _, terminated, _, info = env.step(list(env.placements)[scores.argmax()])
        if terminated:
            break
    return int(viruses_at_start - info["viruses"])


def learn(env: PillboxEnv, generations: int) -> tuple[float, float]:
    """Returns the mean number of viruses cleared on seeds that are not trained on, before and after training."""
    random = np.random.default_rng(1)
    mean = np.zeros(FEATURES)
    spread = np.ones(FEATURES)
    before = np.mean([viruses_cleared(env, random.normal(mean, spread), seed) for seed in UNSEEN_SEEDS])
    for generation in range(1, generations + 1):
        candidates = random.normal(mean, spread, (CANDIDATES, FEATURES))
        seeds = range(1000 * generation, 1000 * generation + GAMES)
        scores = [np.mean([viruses_cleared(env, weights, seed) for seed in seeds]) for weights in candidates]
        best = candidates[np.argsort(scores)[-ELITES:]]
        mean = best.mean(0)
        spread = best.std(0) + 0.5 / generation
        print(f"generation {generation}: {np.mean(scores):.1f} viruses")
    return float(before), float(np.mean([viruses_cleared(env, mean, seed) for seed in UNSEEN_SEEDS]))


if __name__ == "__main__":
    game = PillboxEnv("default", {"level": 5, "levels": 1})
    before, after = learn(game, int(sys.argv[1]) if len(sys.argv) > 1 else 12)
    game.close()
    print(f"Of 24 viruses, in {MAX_CAPSULES} capsules: {before:.1f} before, and {after:.1f} after.")
