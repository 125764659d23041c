"""Gymnasium environments. Importing this registers `keymaze/Maze-v0`, for `make` and `make_vec`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "keymaze.gym needs Gymnasium: install `keymaze[gym]`", name=error.name
    ) from error

from ._single import MazeEnv
from ._vector import MazeVectorEnv

__all__ = ["MazeEnv", "MazeVectorEnv"]

gymnasium.register(
    "keymaze/Maze-v0",
    entry_point="keymaze.gym:MazeEnv",
    vector_entry_point="keymaze.gym:MazeVectorEnv",
    max_episode_steps=1000,
)
