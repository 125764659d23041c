"""Trains a small policy on the oracle's best moves with NumPy alone, and scores it against par."""

import argparse

import numpy as np
from numpy.typing import NDArray

import keymaze

Floats = NDArray[np.float32]

SIDE = 6
KIND, WALKERS = keymaze.CHANNELS.index("kind"), keymaze.CHANNELS.index("walkers")
SEEN = [keymaze.KINDS.index(kind) for kind in ("wall", "gem", "exit")]


def features(observations: NDArray[np.uint8]) -> Floats:
    """Where the walls, the gem and the exit lie as seen from the walker, and whether a gem is left."""
    rows, columns = np.divmod(observations[..., WALKERS].reshape(len(observations), -1).argmax(axis=1), SIDE)
    margins = ((0, 0), (SIDE - 1, SIDE - 1), (SIDE - 1, SIDE - 1))
    walled = np.pad(observations[..., KIND], margins, constant_values=SEEN[0])
    views = np.lib.stride_tricks.sliding_window_view(walled, (2 * SIDE - 1,) * 2, axis=(1, 2))
    walls, gems, exits = (
        views[np.arange(len(walled)), rows, columns].reshape(len(walled), -1) == kind for kind in SEEN
    )
    goals = np.where(gems.any(axis=1, keepdims=True), gems, exits)
    return np.hstack([walls - 0.5, 3 * goals]).astype(np.float32)


class Policy:
    """A network with one hidden layer."""

    def __init__(self, inputs: int, actions: int, dice: np.random.Generator) -> None:
        self.first = dice.normal(0, inputs**-0.5, (inputs, 128)).astype(np.float32)
        self.second = np.zeros((128, actions), np.float32)

    def scores(self, seen: Floats) -> Floats:
        hidden: Floats = np.maximum(seen @ self.first, 0)
        return hidden @ self.second

    def learn(self, seen: Floats, best_moves: NDArray[np.bool_], rate: float) -> None:
        """One step of gradient ascent on the chance of choosing any of the best moves."""
        hidden = np.maximum(seen @ self.first, 0)
        scores = hidden @ self.second
        chances = np.exp(scores - scores.max(axis=1, keepdims=True)) + 1e-9
        wanted = chances * best_moves
        error = wanted / wanted.sum(axis=1, keepdims=True) - chances / chances.sum(axis=1, keepdims=True)
        error *= rate / len(seen)
        self.first += seen.T @ (error @ self.second.T * (hidden > 0))
        self.second += hidden.T @ error


def report(name: str, policy: Policy, levels: list[keymaze.Level]) -> None:
    plays = [keymaze.Play(level) for level in levels]
    for _ in range(SIDE * SIDE):
        seen = features(np.stack([play.observation() for play in plays]))
        for play, action in zip(plays, policy.scores(seen).argmax(axis=1), strict=True):
            play.step(action)
    gaps = [len(play.moves) - play.level.expect["moves"] for play in plays if play.status == "won"]
    print(f"{name}: won {len(gaps) / len(levels):.0%}, at par {gaps.count(0) / len(levels):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20_000, help="levels, of which a tenth are for the test")
    parser.add_argument("--epochs", type=int, default=10)
    args = parser.parse_args()

    # A series has no two levels with one id, so the test shares none with the training.
    levels = keymaze.generate_many(SIDE, SIDE, walls=7, gems=1, count=args.count)
    test, train = levels[: len(levels) // 10], levels[len(levels) // 10 :]
    steps = keymaze.trajectories(train)
    seen, dice = features(steps.observations), np.random.default_rng(0)
    policy = Policy(seen.shape[1], len(levels[0].actions), dice)

    report("untrained", policy, test)
    for epoch in range(args.epochs):
        for batch in np.array_split(dice.permutation(len(steps)), len(steps) // 64):
            policy.learn(seen[batch], steps.best_moves[batch], rate=0.2 * (1 - epoch / args.epochs))
    report("trained", policy, test)


if __name__ == "__main__":
    main()
