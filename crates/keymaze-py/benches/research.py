"""The vector environment beside EnvPool, and the time to label arrays, on one thread.

Run it with a release build of the package and `envpool` installed.
"""

import time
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


def arrays() -> None:
    levels, times = keymaze.generate_many(10, 10, keys=1, gems=1, count=20_000), []
    for _ in range(5):
        started = time.perf_counter()
        steps = keymaze.trajectories(levels, threads=1)
        times.append(time.perf_counter() - started)
    print(f"{len(steps):,} labelled steps: {min(times):.2f} s")


if __name__ == "__main__":
    environments()
    arrays()
