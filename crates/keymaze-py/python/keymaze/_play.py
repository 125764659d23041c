"""Stepping through a level."""

from collections.abc import Iterable

from . import _native
from ._errors import InputError
from ._level import Level, unwrap
from ._options import Cell, Status, allowance
from ._results import Advice, Tile, tile_of


class Play:
    """A game in progress, after `moves`: a route, or its moves. Give each thread a copy of its own."""

    def __init__(self, level: Level, moves: str | Iterable[str] = ()) -> None:
        self._level = level
        self._inner = _native.Play(unwrap(level))
        self._moves: list[str] = []
        for move in _native.moves(unwrap(level), moves) if isinstance(moves, str) else moves:
            if self.step(move) == "illegal":
                raise InputError(f"move {len(self._moves) + 1}, {move!r}, is illegal")

    def step(self, move: str) -> Status:
        """Makes a move such as "R", "DL" or "2:U". An illegal one changes nothing."""
        status = self._inner.step(move)
        if status != "illegal":
            self._moves.append(move)
        return status

    def advice(self, *, timeout: float | None = None, max_memory: int | None = None) -> Advice:
        """The best moves from here. Each call visits every state that lies ahead."""
        moves_left, best_moves = self._inner.advice(allowance(timeout, max_memory))
        return Advice(moves_left=moves_left, best_moves=tuple(best_moves))

    @property
    def level(self) -> Level:
        return self._level

    @property
    def moves(self) -> list[str]:
        return list(self._moves)

    @property
    def status(self) -> Status:
        return self._inner.status()

    @property
    def positions(self) -> list[Cell]:
        """Where each walker is."""
        return self._inner.positions()

    def tile(self, row: int, column: int) -> Tile:
        """The cell as it stands now: a taken pickup is ground, an opened door is `open`, blocks have moved."""
        return tile_of(self._inner.tile(row, column) if min(row, column) >= 0 else None)

    def __repr__(self) -> str:
        return f"<Play {self.status} at {self.positions}, moves made: {len(self._moves)}>"

    def __reduce__(self) -> tuple[type["Play"], tuple[Level, list[str]]]:
        return type(self), (self._level, self._moves)
