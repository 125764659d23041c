"""The vector environment beside EnvPool, and labelled arrays beside the first release, on one thread.

Run it with a release build of the package and `envpool` installed. Its argument is a Python that has the first
release of the package.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np

import keymaze

GAMES = 256


def steps_a_second(env: Any, actions: int, steps: int) -> float:
    choices = np.random.default_rng(0).integers(actions, size=(steps, GAMES))
    env.reset()
    started = time.perf_counter()
    for choice in choices:
        env.step(choice)
    return steps * GAMES / (time.perf_counter() - started)


def environments() -> None:
    import envpool
    import gymnasium

    levels = keymaze.generate_many(8, 8, keys=1, count=1000)
    ours = gymnasium.make_vec("keymaze.gym:keymaze/Maze-v0", GAMES, levels=levels, max_episode_steps=640)
    theirs = envpool.make("MiniGrid-DoorKey-8x8-v0", env_type="gymnasium", num_envs=GAMES, num_threads=1)
    runs = [(steps_a_second(ours, 4, 10_000), steps_a_second(theirs, 7, 700)) for _ in range(5)]
    fast, slow = max(run[0] for run in runs), max(run[1] for run in runs)
    print(f"steps a second: keymaze {fast:,.0f}, EnvPool {slow:,.0f}, {fast / slow:.0f}x")


def label_by_tiles(path: str) -> None:
    """All that the first release offers. Prints the seconds and the number of best moves."""
    levels, kinds = keymaze.load_all(path), dict[str, int]()
    started, observations, labels = time.perf_counter(), [], []
    for level in levels:
        play = keymaze.Play(level)
        while best := play.advice().best_moves:
            tiles = (play.tile(row, column).tile for row in range(10) for column in range(10))
            observations.append(np.array([kinds.setdefault(tile, len(kinds)) for tile in tiles], np.uint8))
            labels.append([move in best for move in "UDLR"])
            play.step(best[0])
    print(time.perf_counter() - started, np.sum(labels))


def arrays(released_python: str, path: Path) -> None:
    levels = keymaze.generate_many(10, 10, keys=1, gems=1, count=20_000)
    path.write_text("".join(level.to_text("jsonl") for level in levels))
    theirs, same = subprocess.check_output([released_python, __file__, "--by-tiles", path], text=True).split()
    times = []
    for _ in range(5):
        started = time.perf_counter()
        steps = keymaze.trajectories(levels, threads=1)
        times.append(time.perf_counter() - started)
    assert steps.best_moves.sum() == int(same)
    print(
        f"{len(steps):,} steps: {min(times):.2f} s, the first release {float(theirs):.0f} s, {float(theirs) / min(times):.0f}x"
    )


if __name__ == "__main__":
    if sys.argv[1] == "--by-tiles":
        label_by_tiles(sys.argv[2])
    else:
        environments()
        with tempfile.TemporaryDirectory() as folder:
            arrays(sys.argv[1], Path(folder, "levels.jsonl"))
