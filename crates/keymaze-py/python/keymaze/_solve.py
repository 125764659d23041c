"""Questions about a level. `timeout` is in seconds for each level, and `max_memory` in bytes for the call."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from . import _native
from ._level import Level, unwrap, unwrap_all
from ._options import Expect, Objective, allowance, expected, route_text, thread_count
from ._results import Analysis, Check, Replay, Result, analysis_of, replay_of, result_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def solve(
    level: Level,
    *,
    minimize: Objective | None = None,
    ties: Literal["moves", "any"] = "moves",
    threads: int | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
) -> Result:
    """A provably best route, or why there is none. By default it minimizes what the level's format asks."""
    limits = allowance(timeout, max_memory)
    return result_of(_native.solve([unwrap(level)], minimize, ties, thread_count(threads), limits)[0])


def solve_many(
    levels: Iterable[Level],
    *,
    minimize: Objective | None = None,
    ties: Literal["moves", "any"] = "moves",
    threads: int | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
) -> list[Result]:
    """`solve` for each level, in order, by default on every core."""
    verdicts = _native.solve(
        unwrap_all(levels), minimize, ties, thread_count(threads), allowance(timeout, max_memory)
    )
    return [result_of(fields) for fields in verdicts]


def analyze(level: Level, *, timeout: float | None = None, max_memory: int | None = None) -> Analysis:
    """Par, softlocks, the number of best routes, and what can be skipped."""
    return analysis_of(_native.analyze(unwrap(level), allowance(timeout, max_memory)))


def check(
    level: Level,
    *,
    expect: Expect | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
) -> Check:
    """Holds a level to its `solution` and its own `expect`, with the figures of this `expect` on top."""
    return Check(**_native.check(unwrap(level), expected(expect), allowance(timeout, max_memory)))


def replay(level: Level, route: str | Iterable[str], *, timeout: float | None = None) -> Replay:
    """Plays a route, given as text or as its moves, and says where and why it fails."""
    return replay_of(_native.replay(unwrap(level), route_text(route), allowance(timeout, None)))


def distances(
    level: Level, *, timeout: float | None = None, max_memory: int | None = None
) -> NDArray[np.int32]:
    """The fewest moves that win from each cell, by row and column; -1 for a wall or where no route wins."""
    import numpy as np  # Here, since it takes far longer to import than keymaze does.

    table = _native.distances(unwrap(level), allowance(timeout, max_memory))
    return np.frombuffer(table, dtype=np.int32).reshape(level.height, level.width)
