"""One game at a time."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._play import Oracle, Play
from ._task import METADATA, Levels, Task

Observation = NDArray[np.uint8]


class MazeEnv(gymnasium.Env[Observation, np.int64]):
    """Each episode plays one of `levels`, drawn at random. The winning move earns 1, and any other 0."""

    metadata = METADATA

    def __init__(
        self,
        levels: Levels | None = None,
        *,
        shape: tuple[int, int] | None = None,
        render_mode: str | None = None,
        timeout: float | None = None,
        max_memory: int | None = None,
    ) -> None:
        self._task = Task(levels, shape, render_mode)
        self._timeout, self._max_memory = timeout, max_memory
        self._oracles: dict[int, Oracle] = {}
        self._index = 0
        self.play = Play(self._task.levels[0])
        self.observation_space, self.action_space = self._task.spaces()
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"level": index}` chooses the level."""
        super().reset(seed=seed)
        chosen = self._task.chosen_level(options)
        self._index = int(self.np_random.integers(len(self._task.levels))) if chosen is None else chosen
        self.play = Play(self._task.levels[self._index])
        return self.play.observation(self._task.shape), self._info()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An illegal action is a step that changes nothing."""
        reward = float(self.play.step(action) == "won")
        return (
            self.play.observation(self._task.shape),
            reward,
            self.play.status != "unfinished",
            False,
            self._info(),
        )

    def render(self) -> Any:
        return self._task.frame(self.play._inner, self.render_mode) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        level, timeout, max_memory = self.play.level, self._timeout, self._max_memory
        if self._index not in self._oracles:
            self._oracles[self._index] = Oracle(
                level, table_limit=self._task.table_limit, timeout=timeout, max_memory=max_memory
            )
        advice = self._oracles[self._index].advice(self.play, timeout=timeout, max_memory=max_memory)
        return {
            "level": self._index,
            "moves_left": -1 if advice.moves_left is None else advice.moves_left,
            "best_moves": np.array([move in advice.best_moves for move in level.actions], np.int8),
        }
