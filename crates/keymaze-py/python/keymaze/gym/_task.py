"""What the two environments share: their levels, their spaces and their pictures."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import _native
from .._errors import InputError
from .._level import Level, unwrap_all
from .._options import whole
from .._play import CHANNELS
from .._trajectories import shape_and_actions

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}

Levels = Level | Iterable[Level]

# The states in the tables of all an environment's oracles together: about 250 MB.
_TABLE_STATES = 1 << 25


class Task:
    def __init__(self, levels: Levels | None, shape: tuple[int, int] | None, render_mode: str | None) -> None:
        if not isinstance(levels, Level | Iterable) or isinstance(levels, str):
            raise TypeError(f"expected `levels=` as a Level or a list of them, found {type(levels).__name__}")
        if render_mode not in (None, *METADATA["render_modes"]):
            raise InputError(f"expected the `render_mode` 'ansi' or 'rgb_array', found {render_mode!r}")
        self.levels = [levels] if isinstance(levels, Level) else list(levels)
        self.shape, self.actions = shape_and_actions(unwrap_all(self.levels), shape)
        self.observation_shape = (*self.shape, len(CHANNELS))
        self.table_limit = min(_native.TABLE_LIMIT, _TABLE_STATES // len(self.levels))

    def spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        return spaces.Box(0, 255, self.observation_shape, np.uint8), spaces.Discrete(self.actions)

    def chosen_level(self, options: Mapping[str, Any] | None) -> int | None:
        """The index that the options of `reset` ask for."""
        if not options or options.get("level") is None:
            return None
        if (index := whole("level", options["level"])) >= len(self.levels):
            raise InputError(f"expected a `level` from 0 to {len(self.levels) - 1}, found {index}")
        return index

    def frame(self, play: _native.Play, render_mode: str) -> str | NDArray[np.uint8]:
        if render_mode == "ansi":
            return "".join(row + "\n" for row in play.rows())
        pixels, shape = play.rgb(max(1, min(32, 1024 // max(self.shape))))
        return np.ndarray((*shape, 3), np.uint8, pixels)
